package stream

import (
	"bufio"
	"bytes"
	"encoding/json"
)

// Event is one server-sent event. A field that it lacks is empty.
type Event struct {
	Name, ID, Retry string
	Data            []byte
}

// ReadEvent returns the next event, whose data may have limit bytes.
// One that the end of the stream cuts short is dropped, unless its data is whole JSON.
func ReadEvent(reader *bufio.Reader, limit int) (Event, error) {
	var event Event
	for {
		line, err := ReadLine(reader, limit-len(event.Data)+len("data: "))
		event.add(line)
		if err != nil && !json.Valid(event.Data) {
			return Event{}, err
		}
		if len(line) == 0 || err != nil {
			event.Data = bytes.TrimSpace(event.Data)
			return event, nil
		}
	}
}

func (e *Event) add(line []byte) {
	field, value, _ := bytes.Cut(line, []byte(":"))
	value = bytes.TrimPrefix(value, []byte(" "))
	switch string(field) {
	case "event":
		e.Name = string(value)
	case "id":
		e.ID = string(value)
	case "retry":
		e.Retry = string(value)
	case "data":
		e.Data = append(append(e.Data, value...), '\n')
	}
}
