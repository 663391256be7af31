//go:build unix

package contract

import (
	"bytes"
	"io"
	"mime"
	"net/http"
	"strings"
	"testing"
	"time"
)

var connections = &http.Transport{MaxIdleConnsPerHost: 1024, IdleConnTimeout: 30 * time.Second, ExpectContinueTimeout: 2 * time.Second}

// Client returns an HTTP client that fails the test on any reply or event that breaks the document.
func Client(tb testing.TB) *http.Client {
	tb.Helper()
	return &http.Client{
		Transport:     checker{tb: tb, document: Committed(tb)},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

type checker struct {
	tb       testing.TB
	document *Document
}

func (c checker) RoundTrip(request *http.Request) (*http.Response, error) {
	reply, err := connections.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	report := func(err error) {
		if err != nil {
			c.tb.Errorf("%s %s breaks docs/openapi.json: %.1000v", request.Method, request.URL.Path, err)
		}
	}
	mediaType, _, _ := mime.ParseMediaType(reply.Header.Get("Content-Type")) // None is "".
	var content []byte
	switch {
	case mediaType == "text/event-stream" && strings.HasPrefix(request.URL.Path, "/v1/"): // A page's own events are pieces of HTML.
		reply.Body = &eventChecker{ReadCloser: reply.Body, document: c.document, report: report}
	case isJSON(mediaType):
		defer reply.Body.Close()
		content, err = io.ReadAll(reply.Body)
		if err != nil {
			return nil, err
		}
		reply.Body = io.NopCloser(bytes.NewReader(content))
	}
	report(c.document.CheckReply(request, reply.StatusCode, mediaType, content))
	return reply, nil
}

// eventChecker checks each server-sent event as it is read.
type eventChecker struct {
	io.ReadCloser
	document *Document
	report   func(error)
	pending  []byte
}

func (e *eventChecker) Read(into []byte) (int, error) {
	n, err := e.ReadCloser.Read(into)
	e.pending = append(e.pending, into[:n]...)
	for {
		event, rest, whole := bytes.Cut(e.pending, []byte("\n\n"))
		if !whole {
			return n, err
		}
		e.pending = rest
		head, data, hasData := bytes.Cut(event, []byte("\ndata: "))
		switch {
		case !hasData:
		case bytes.HasSuffix(head, []byte("event: test")):
			e.report(e.document.CheckType("TestEvent", data))
		case bytes.HasSuffix(head, []byte("event: message")):
			e.report(e.document.CheckType("Message", data))
		case bytes.HasSuffix(head, []byte("event: assignments")):
			e.report(e.document.CheckType("ListAssignment", data))
		default:
			e.report(e.document.CheckType("Submission", data))
		}
	}
}
