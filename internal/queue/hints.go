package queue

import (
	"context"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

// pollEvery bounds the delay from a lost hint.
const pollEvery = 2 * time.Second

// Topic names something that can change.
type Topic string

// Subject is a kind of topic.
type Subject string

// The subjects.
const (
	Submission Subject = "s" // a verdict or an explanation
	Progress   Subject = "p" // a submission has started, or finished a test
	Run        Subject = "r"
	Rejudge    Subject = "j"
	Import     Subject = "i"
	Course     Subject = "c" // its assignments, members or messages
	Comparison Subject = "a" // of an assignment's programs
	Groups     Subject = "g" // of a problem's wrong programs
)

// Of is the topic of the one with that id.
func (s Subject) Of(id int64) Topic { return Topic(string(s) + strconv.FormatInt(id, 10)) }

func (q *redisQueue) Hint(topic Topic) { q.post(message{topic: topic}) }

type hub struct {
	mutex   sync.Mutex
	watches map[Topic]map[*Watch]bool
}

func (q *redisQueue) Listen() {
	subscription := q.client.Subscribe(context.Background(), q.prefix+"changed")
	hints := subscription.Channel(redis.WithChannelSize(1024))
	q.loops.Go(func() {
		defer subscription.Close()
		for {
			select {
			case <-q.stopped:
				return
			case hint := <-hints:
				q.hub.wake(hint.Payload)
			}
		}
	})
}

func (h *hub) wake(topics string) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for topic := range strings.FieldsSeq(topics) {
		for watch := range h.watches[Topic(topic)] {
			watch.wake()
		}
	}
}

// Watch says when to look again.
type Watch struct {
	queue  Queue
	hub    *hub
	topics []Topic
	woken  chan struct{}
	poll   *time.Timer
}

func (q *redisQueue) Watch(topics ...Topic) *Watch {
	watch := &Watch{queue: q, hub: &q.hub, topics: topics, woken: make(chan struct{}, 1)}
	watch.poll = time.AfterFunc(pollEvery, watch.wake)
	q.hub.mutex.Lock()
	defer q.hub.mutex.Unlock()
	for _, topic := range topics {
		if q.hub.watches[topic] == nil {
			q.hub.watches[topic] = map[*Watch]bool{}
		}
		q.hub.watches[topic][watch] = true
	}
	return watch
}

func (w *Watch) wake() {
	select {
	case w.woken <- struct{}{}:
	default:
	}
}

// Next is ready after a hint, or after long enough that one may have been lost.
func (w *Watch) Next() <-chan struct{} {
	if w.queue.Up() {
		w.poll.Reset(pollEvery)
	} else {
		w.poll.Reset(degradedPoll)
	}
	return w.woken
}

// Close ends the watch.
func (w *Watch) Close() {
	w.poll.Stop()
	h := w.hub
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for _, topic := range w.topics {
		delete(h.watches[topic], w)
		if len(h.watches[topic]) == 0 {
			delete(h.watches, topic)
		}
	}
}
