//go:build linux

package service

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/domain/problem"
)

const roundSeconds = 4

// rightAnswers answers every open test of warm-air.
func rightAnswers() wire.NewSubmission {
	submission := wire.NewSubmission{Problem: warmAir.Slug, Answers: map[string]wire.Output{}}
	for _, test := range warmAir.Tests {
		if test.Visibility == problem.Open {
			submission.Answers[test.Name] = wire.Output(bytes.TrimSpace(test.Answer))
		}
	}
	return submission
}

// submitter is one connection that sends one prepared body. Like pgbench it
// is lean, since it shares its cores with what it measures.
type submitter struct {
	net.Conn
	replies *bufio.Reader
	answers []byte
	request []byte
	body    bytes.Buffer
}

func newSubmitter(b *testing.B, url string) *submitter {
	connection := must(net.Dial("tcp", strings.TrimPrefix(url, "http://")))
	b.Cleanup(func() { connection.Close() })
	return &submitter{Conn: connection, replies: bufio.NewReader(connection), answers: must(json.Marshal(rightAnswers()))}
}

// send has a new idempotency key each time, as our own clients do.
func (s *submitter) send(token string) {
	s.request = fmt.Appendf(s.request[:0], "POST /v1/submissions?wait=60 HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\n"+
		"Idempotency-Key: %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s",
		s.RemoteAddr(), token, rand.Text(), len(s.answers), s.answers)
	must(s.Write(s.request))
}

func (s *submitter) receive() (status int) {
	reply := must(http.ReadResponse(s.replies, nil))
	defer reply.Body.Close()
	s.body.Reset()
	must(io.Copy(&s.body, reply.Body))
	return reply.StatusCode
}

func (s *submitter) expectAccepted() {
	s.receive()
	if !bytes.Contains(s.body.Bytes(), []byte(`"verdict":"accepted","revision"`)) {
		panic(fmt.Sprintf("the reply is %s", &s.body))
	}
}

func (s *submitter) submit(token string) {
	s.send(token)
	s.expectAccepted()
}

const oneRowInsert = `insert into baseline (value) values (1)`

func pgbench(url string, clients int) float64 {
	// Debian's wrapper of the same name cannot tell the version of a private server.
	programs := append(must(filepath.Glob("/usr/lib/postgresql/*/bin/pgbench")), "pgbench")
	command := exec.Command(programs[max(len(programs)-2, 0)], "-n", "-f", "-", "-c", fmt.Sprint(clients), "-j", "2", "-T", fmt.Sprint(roundSeconds), url)
	command.Stdin = strings.NewReader(oneRowInsert)
	output, err := command.CombinedOutput()
	rate := regexp.MustCompile(`tps = ([\d.]+)`).FindSubmatch(output)
	if err != nil || rate == nil {
		panic(fmt.Sprintf("pgbench: %v: %s", err, output))
	}
	return must(strconv.ParseFloat(string(rate[1]), 64))
}

func BenchmarkAnswers(b *testing.B) {
	c := newClass(b, 5000)
	db := must(pgx.Connect(b.Context(), c.DatabaseURL))
	defer db.Close(b.Context())
	must(db.Exec(b.Context(), `create table baseline (id bigint generated always as identity primary key, value integer)`))
	clients := make([]*submitter, 64)
	for i := range clients {
		clients[i] = newSubmitter(b, c.URL)
	}
	compare("answers graded a second, 64 clients", 5, func() float64 {
		var graded atomic.Int64
		start := time.Now()
		together(len(clients), func(i int) {
			for ; time.Since(start) < roundSeconds*time.Second; graded.Add(1) {
				clients[i].submit(c.nextToken())
			}
		})
		return float64(graded.Load()) / time.Since(start).Seconds()
	}, func() float64 { return pgbench(c.DatabaseURL, 16) })
	compare("ms to an answer's verdict, idle", 5,
		typical(300, func() { clients[0].submit(c.nextToken()) }),
		typical(300, func() { must(db.Exec(b.Context(), oneRowInsert)) }))
}
