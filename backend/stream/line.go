// Package stream reads lines and server-sent events, with a limit on their size.
package stream

import (
	"bufio"
	"bytes"
	"errors"
)

// ErrTooLong is returned for a line or an event past its limit.
var ErrTooLong = errors.New("the line is too long")

// ReadLine returns the next line, without its ending and without a byte order mark.
// At the end of input it returns what is left, with the error.
func ReadLine(reader *bufio.Reader, limit int) ([]byte, error) {
	// Joined at the end, a long line is copied once, and one past the limit never.
	var parts [][]byte
	length := 0
	for {
		part, err := reader.ReadSlice('\n')
		length += len(part)
		if length > limit+len("\r\n") {
			return nil, ErrTooLong
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			line := bytes.Join(append(parts, part), nil)
			return bytes.TrimRight(bytes.TrimPrefix(line, []byte("\ufeff")), "\r\n"), err
		}
		parts = append(parts, bytes.Clone(part))
	}
}
