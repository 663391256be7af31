package transport

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log/slog"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/airjudge/airjudge/internal/app/transfer"
)

// stream sends its header with the first byte, so that until then an error can still be a refusal.
type stream struct {
	w       http.ResponseWriter
	header  map[string]string
	started bool
}

func (s *stream) Write(content []byte) (int, error) {
	if !s.started {
		for name, value := range s.header {
			s.w.Header().Set(name, value)
		}
		s.started = true
	}
	LimitWriting(s.w)
	return s.w.Write(content)
}

// Send replies with a file, which no browser may run as a page of ours.
func Send(w http.ResponseWriter, file transfer.Download) error {
	contentType := cmp.Or(file.ContentType, "application/octet-stream")
	disposition := "attachment"
	if strings.HasPrefix(contentType, "text/plain") || strings.HasPrefix(contentType, "image/") {
		disposition = "inline"
	}
	reply := &stream{w: w, header: map[string]string{
		"Content-Type":            contentType,
		"Content-Disposition":     mime.FormatMediaType(disposition, map[string]string{"filename": path.Base(file.Name)}),
		"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
	}}
	if file.Size >= 0 {
		reply.header["Content-Length"] = strconv.FormatInt(file.Size, 10)
	}
	if file.Revision != 0 {
		reply.header["Airjudge-Revision"] = strconv.Itoa(file.Revision)
	}
	err := file.Write(reply)
	if err != nil && reply.started {
		slog.Warn("a download was cut short", "error", err)
		panic(http.ErrAbortHandler) // Otherwise the client would take half a file for the whole.
	}
	if err == nil {
		_, err = reply.Write(nil)
	}
	return err
}

// LimitWriting gives the client stallTimeout to take what is written next.
func LimitWriting(w http.ResponseWriter) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(stallTimeout)) // Our server's writers all have one.
}

// Encoded is an event's data that is already one line of JSON, so that many streams can send the same bytes.
type Encoded []byte

// Events returns a function that sends each event as a server-sent one.
func Events(w http.ResponseWriter) func(transfer.Event) error {
	reply := &stream{w: w, header: map[string]string{"Content-Type": "text/event-stream", "Cache-Control": "no-store", "X-Accel-Buffering": "no"}}
	return func(event transfer.Event) error {
		parts, err := partsOf(event)
		if err != nil {
			return err
		}
		for _, part := range parts {
			if _, err := reply.Write(part); err != nil {
				return err
			}
		}
		return http.NewResponseController(w).Flush()
	}
}

func partsOf(event transfer.Event) (parts [][]byte, err error) {
	if event.Name == "" {
		return [][]byte{[]byte(":\n\n")}, nil
	}
	data, isEncoded := event.Data.(Encoded)
	if !isEncoded {
		if data, err = json.Marshal(event.Data); err != nil {
			return nil, err
		}
	}
	head := "event: " + event.Name + "\ndata: "
	if event.ID != 0 {
		head = fmt.Sprintf("id: %d\n%s", event.ID, head)
	}
	return [][]byte{[]byte(head), data, []byte("\n\n")}, nil
}
