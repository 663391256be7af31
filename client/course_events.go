package client

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"net/http"

	"github.com/airjudge/airjudge/client/wire"
)

// CourseEvent is news from a course.
type CourseEvent struct {
	// Name is wire.EventMessage or wire.EventAssignments.
	Name        string
	Message     *wire.Message
	Assignments []wire.Assignment
}

// CourseEvents follows a course until the caller leaves the loop. It begins with the assignments,
// and then has the messages that come. A broken stream is taken up with no message lost or repeated.
func (c *Client) CourseEvents(ctx context.Context, course string, options ...Option) iter.Seq2[CourseEvent, error] {
	return func(yield func(CourseEvent, error) bool) {
		r := c.newRequest(http.MethodGet, coursePath(course)+"/events", nil, options)
		err := c.follow(ctx, r, func(name string, data []byte) (finished bool, err error) {
			event := CourseEvent{Name: name}
			var assignments wire.List[wire.Assignment]
			switch name {
			case wire.EventMessage:
				err = json.Unmarshal(data, &event.Message)
			case wire.EventAssignments:
				err = json.Unmarshal(data, &assignments)
				event.Assignments = assignments.Items
			default: // an event of a newer server
				return false, nil
			}
			if err != nil {
				return false, fmt.Errorf("read a %s event: %w", name, err)
			}
			return !yield(event, nil), nil
		})
		if err != nil {
			yield(CourseEvent{}, err)
		}
	}
}
