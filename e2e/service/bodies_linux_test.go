package service_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/airjudge/airjudge/client"
	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/e2e/stack"
	"github.com/airjudge/airjudge/internal/base/config"
	"github.com/airjudge/airjudge/internal/testenv"
)

// stayedBounded checks the most memory that a process has ever held, and the CPU time that it has taken.
func stayedBounded(t *testing.T, node *stack.Node, mib int) {
	t.Helper()
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", node.PID())))(t)
	peak := must(strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s+(\d+)`).FindSubmatch(status)[1])))(t) >> 10
	t.Logf("the API's peak: %d MiB", peak)
	if peak > mib {
		t.Errorf("the API has held %d MiB, want at most %d", peak, mib)
	}
	_, afterName, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", node.PID())))(t)), ") ")
	fields := strings.Fields(afterName)
	const tick, userTime, systemTime = 10 * time.Millisecond, 11, 12
	took := time.Duration(must(strconv.Atoi(fields[userTime]))(t)+must(strconv.Atoi(fields[systemTime]))(t)) * tick
	t.Logf("the API's CPU time: %v", took)
	if took > testenv.CPUCap {
		t.Errorf("the API has taken %v of CPU, want at most %v", took, testenv.CPUCap)
	}
}

// unfinished is a request whose body lacks its last byte.
type unfinished struct {
	route, token, contentType, start string
	// headers are further lines.
	headers string
	// senders, if given, sends the body. The server pauses for half a second before it drops one that it has refused.
	senders *errgroup.Group
}

// begin sends the request. The status of its reply goes to statuses, if one comes before the connection is closed.
func (u unfinished) begin(t *testing.T, s *stack.Stack, statuses chan<- int) net.Conn {
	t.Helper()
	conn := must(net.Dial("tcp", strings.TrimPrefix(s.URL, "http://")))(t)
	t.Cleanup(func() { conn.Close() })
	if u.token != "" {
		u.headers += fmt.Sprintf("Authorization: Bearer %s\r\nCookie: airjudge_session=%[1]s\r\n", u.token)
	}
	go func() {
		if response, err := http.ReadResponse(bufio.NewReader(conn), nil); err == nil {
			statuses <- response.StatusCode
		}
	}()
	succeeds(t, conn.SetWriteDeadline(time.Now().Add(testenv.Patience)))
	must(fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: judge\r\n%sContent-Type: %s\r\nContent-Length: %d\r\n\r\n", u.route, u.headers, u.contentType, len(u.start)+1))(t)
	write := func() error {
		_, _ = io.WriteString(conn, u.start) // The server may hang up on what it has refused.
		return nil
	}
	if u.senders == nil {
		succeeds(t, write())
	} else {
		u.senders.Go(write)
	}
	return conn
}

// awaitStatuses wants so many replies, each with the status.
func awaitStatuses(t *testing.T, what string, statuses <-chan int, count, want int) {
	t.Helper()
	// After a minute the server would give up on a body, and so answer anyway.
	deadline := time.After(50 * time.Second)
	for i := range count {
		select {
		case got := <-statuses:
			if got != want {
				t.Fatalf("%s: got %d, want %d", what, got, want)
			}
		case <-deadline:
			t.Fatalf("%s: %d of %d were answered", what, i, count)
		}
	}
}

const (
	urlencoded    = "application/x-www-form-urlencoded"
	multipartForm = "multipart/form-data; boundary=b"
)

func fieldStart(name string) string {
	return "--b\r\nContent-Disposition: form-data; name=\"" + name + "\"\r\n\r\n"
}

// routesWithBodies lists the API's routes from its document, and the pages' from where they are mounted.
func routesWithBodies(t *testing.T, s *stack.Stack) []string {
	t.Helper()
	var routes []string
	for route := range describe(t, s).operations() {
		if !strings.HasPrefix(route, "GET ") {
			routes = append(routes, route)
		}
	}
	mounted := regexp.MustCompile(`\b(?:post|upload)\("(/[^"]*)"`)
	for name, prefix := range map[string]string{"web.go": "", "admin.go": "/admin"} {
		source := must(os.ReadFile(filepath.Join(testenv.Root(t), "internal", "http", "web", name)))(t)
		for _, match := range mounted.FindAllStringSubmatch(string(source), -1) {
			if prefix == "" || match[1] != "/admin" {
				routes = append(routes, "POST "+prefix+match[1])
			}
		}
	}
	inCourse := regexp.MustCompile(`\b(?:post|upload)\((course|assignment|)\+?"(/[^"]*)"`)
	prefixes := map[string]string{"course": "/courses/:course", "assignment": "/courses/:course/assignments/:assignment"}
	for _, match := range inCourse.FindAllStringSubmatch(string(must(os.ReadFile(filepath.Join(testenv.Root(t), "internal", "http", "web", "course.go")))(t)), -1) {
		routes = append(routes, "POST "+prefixes[match[1]]+match[2])
	}
	if len(routes) < 60 {
		t.Fatalf("found only the routes %v", routes)
	}
	parameter := regexp.MustCompile(`\{\w+\}|:\w+`)
	return each(routes, func(route string) string { return parameter.ReplaceAllString(route, "fine-dust") })
}

// With few requests allowed, a few unfinished ones fill the visitors' share. From then on no route may wait for a visitor's body.
func TestNoRouteWaitsForAVisitorsBodyPastTheirShare(t *testing.T) {
	s, ctx := start(t, stack.NoWorker(), stack.API(func(c *config.API) { c.MaxRequests = 16 }))
	addSum(t, s)
	mina := s.User("mina")
	routes := append(routesWithBodies(t, s), "GET /", "GET /docs", "GET /openapi.json", "GET /v1/problems", "POST /nowhere")

	const sent, share = 10, 4
	statuses := make(chan int, sent)
	var waiting []net.Conn
	for range sent {
		waiting = append(waiting, unfinished{route: "POST /login", contentType: urlencoded, start: "name=a"}.begin(t, s, statuses))
	}
	awaitStatuses(t, "log-ins past the share", statuses, sent-share, http.StatusServiceUnavailable)
	for _, route := range routes {
		for _, contentType := range []string{"application/json", urlencoded, multipartForm} {
			answered := make(chan int, 1)
			conn := unfinished{route: route, contentType: contentType, start: fieldStart("a")}.begin(t, s, answered)
			select {
			case <-answered:
			case <-time.After(50 * time.Second):
				t.Fatalf("%s waits for a visitor's %s", route, contentType)
			}
			conn.Close()
		}
	}
	must(mina.Submit(ctx, toSum(rightAnswers)))(t)
	patch(t, s, "sum", wire.ProblemPatch{Title: new("Changed")})
	must(s.Visitor.Problem(ctx, "sum"))(t)

	for _, conn := range waiting {
		conn.Close()
	}
	testenv.Eventually(t, "a visitor to log in", func() bool { return errOf(logIn(t, s, "mina", stack.Password)) == nil })
}

func TestUnfinishedBodiesOnEveryRouteTakeBoundedMemory(t *testing.T) {
	s, ctx := start(t, stack.NoWorker(), stack.Processes())
	addSum(t, s)
	jun := s.User("jun")
	mina := s.User("mina")
	routes := routesWithBodies(t, s)

	var senders errgroup.Group
	senders.SetLimit(48)
	const logIns = 466
	statuses := make(chan int, logIns)
	large := strings.Repeat("a", 4_000_000)
	for range logIns {
		unfinished{route: "POST /login", contentType: urlencoded, start: large, senders: &senders}.begin(t, s, statuses)
	}
	awaitStatuses(t, "large log-ins", statuses, logIns, http.StatusRequestEntityTooLarge)

	// Each caller offers 13 MB to each route.
	bodies := map[string][]string{
		"application/json": {large[:1_000_000]},
		urlencoded:         {large},
		multipartForm:      {fieldStart("source") + large, "--b\r\nX-Long: " + large},
	}
	ignored := make(chan int, 12*len(routes))
	for _, token := range []string{"", jun.Token(), s.AdminToken} {
		for _, route := range routes {
			for contentType, starts := range bodies {
				for _, body := range starts {
					unfinished{route: route, token: token, contentType: contentType, start: body, senders: &senders}.begin(t, s, ignored)
				}
			}
		}
	}
	succeeds(t, senders.Wait())
	must(mina.Submit(ctx, toSum(rightAnswers)))(t)
	stayedBounded(t, s.API, 1024)
}

func TestOneUsersBodiesLeaveRoomForOthers(t *testing.T) {
	s, ctx := start(t, stack.NoWorker())
	addSum(t, s)
	jun := s.User("jun")
	mina := s.User("mina")
	const sent, fitting = 12, 5
	statuses := make(chan int, sent)
	for range sent {
		unfinished{route: "POST /problems/sum/runs", token: jun.Token(), contentType: urlencoded, start: strings.Repeat("a", 4_000_000)}.begin(t, s, statuses)
	}
	awaitStatuses(t, "forms past one user's share", statuses, sent-fitting, http.StatusServiceUnavailable)
	must(mina.Submit(ctx, toSum(answers{"first": wire.Output(strings.Repeat("1", 4_000_000))})))(t)
}

func TestWhatABodyGrowsIntoIsBounded(t *testing.T) {
	s, ctx := start(t, stack.NoWorker(), stack.Processes())
	addSum(t, s)
	mina := s.User("mina")
	list := func(item string, bytes int) string {
		return "[" + strings.Repeat(item+",", bytes/(len(item)+1)) + item + "]"
	}
	for _, c := range []struct {
		caller      *client.Client
		route, body string
		status      int
	}{
		{s.Admin, "POST /v1/problems/sum/tests", `{"tests":` + list("{}", 30<<20) + "}", 413},
		{s.Admin, "POST /v1/problems/sum/tests", `{"tests":` + list("{}", 200_000) + "}", 422},
		{s.Admin, "PATCH /v1/problems/sum", `{"groups":` + list("{}", 2_000_000) + "}", 413},
		{s.Admin, "PATCH /v1/problems/sum", `{"groups":` + list("{}", 200_000) + "}", 422},
		{s.Admin, "POST /v1/rejudges", `{"submissions":` + list(`""`, 1_000_000) + "}", 413},
		{mina, "POST /v1/runs", `{"source":` + list("[]", 4_000_000) + "}", 413},
		{mina, "POST /v1/submissions", `{"answers":{` + strings.Repeat(`"a":1,`, 2_000_000) + `"a":1}}`, 413},
		{s.Visitor, "POST /v1/users", strings.Repeat("[", 8000) + strings.Repeat("]", 8000), 422},
	} {
		method, path, _ := strings.Cut(c.route, " ")
		got := send(t, c.caller, method, path, rawJSON(c.body))
		if got.status != c.status || len(got.body) > 8<<10 {
			t.Errorf("%s with %.30s: got %d and %d bytes, want %d: %.200s", c.route, c.body, got.status, len(got.body), c.status, got.body)
		}
	}

	var parts strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&parts, "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"%d.out\"\r\n\r\n\r\n", i)
	}
	for _, form := range []string{parts.String(), "--b\r\nX-Long: " + strings.Repeat("a", 1<<20) + "\r\n\r\n\r\n"} {
		got := send(t, mina, "POST", "/v1/submissions", client.Raw{ContentType: multipartForm, Content: []byte(form + "--b--\r\n")})
		equal(t, "the status of a form that starts "+form[:20], got.status, 413)
	}
	refused(t, errOf(s.Admin.ImportRoster(ctx, file("class.csv", strings.Repeat(",", 8<<20)), wire.RosterOptions{})), 422, "invalid_roster", "64 KiB")

	statuses := make(chan int, 1)
	unfinished{route: "POST /login", contentType: urlencoded, headers: strings.Repeat("A: b\r\n", 10_000)}.begin(t, s, statuses)
	awaitStatuses(t, "a request with many headers", statuses, 1, http.StatusBadRequest)

	wide := strings.Repeat("|a", 4000) + "\n" + strings.Repeat("|-", 4000) + "\n" + strings.Repeat("b\n", 4000)
	repeated := "[a]: https://x.test/" + strings.Repeat("x", 100_000) + "\n\n" + strings.Repeat("[a] ", 30_000)
	db := database(t, s)
	for _, markdown := range []string{wide, repeated} {
		refused(t, errOf(s.Admin.UpdateProblem(ctx, "sum", wire.ProblemPatch{Statement: new(markdown + "\n")})), 413, "too_large", "statement")
		// An earlier release would have stored it.
		must(db.Exec(ctx, `update problems set statement = json_build_object('en', $1::text) where slug = 'sum'`, markdown))(t)
		page := send(t, s.Visitor, "GET", "/problems/sum", nil)
		if page.status != http.StatusOK || !strings.Contains(page.body, "<pre>"+markdown[:10]) {
			t.Errorf("the stored statement %.20q: got %d and no text", markdown, page.status)
		}
	}
	stayedBounded(t, s.API, 512)
}

func TestConnectionsAreKeptAfterBodiesOfManyLines(t *testing.T) {
	s, _ := start(t, stack.NoWorker())
	conn := must(net.Dial("tcp", strings.TrimPrefix(s.URL, "http://")))(t)
	defer conn.Close()
	replies := bufio.NewReader(conn)
	body := strings.Repeat("\n", 15_000) + "{}"
	for range 3 {
		must(fmt.Fprintf(conn, "POST /v1/tokens HTTP/1.1\r\nHost: judge\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s", s.AdminToken, len(body), body))(t)
		response := must(http.ReadResponse(replies, nil))(t)
		must(io.Copy(io.Discard, response.Body))(t)
		equal(t, "the status, and whether it closes", row(response.StatusCode, response.Close), row(201, false))
	}
}
