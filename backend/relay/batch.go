package relay

import "bytes"

// batch collects the replies to the requests of one array, which 2025-03-26 allows. The relay's mutex guards it.
type batch struct {
	waiting int
	replies [][]byte
}

// settle takes the reply to one request, or nil for one that was cancelled. With the last, all are sent.
func (b *batch) settle(to *outbox, reply []byte) {
	if reply != nil {
		b.replies = append(b.replies, reply)
	}
	b.waiting--
	if b.waiting == 0 && len(b.replies) > 0 {
		to.add([]byte("["), bytes.Join(b.replies, []byte(",")), []byte("]"))
	}
}
