package api

import (
	"cmp"
	"context"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"github.com/airjudge/airjudge/internal/app/caller"
	"github.com/airjudge/airjudge/internal/app/transfer"
	"github.com/airjudge/airjudge/internal/domain/access"
	"github.com/airjudge/airjudge/internal/domain/refusal"
	"github.com/airjudge/airjudge/internal/http/transport"
)

const maxIdempotencyKey = 255

// audiences say in the OpenAPI document who may use a route.
var audiences = map[access.Level]string{
	access.Anyone:          "For anyone.",
	access.Users:           "For users.",
	access.ProblemManagers: "For admins, and for the teachers of the problem's course.",
	access.Admins:          "For admins.",
}

// route describes one operation.
type route struct {
	// at is a method and a path.
	at, id, summary string
	access          access.Level
	// audience says who may use the route, where its use case asks for more than the level.
	audience string
	// status is that of success: 200 unless given.
	status int
	// maxJSON bounds a JSON body: defaultMaxJSON unless given.
	maxJSON int64
	// takes documents the bodies that the handler reads itself, by media type.
	takes map[string]*huma.MediaType
	// localized and idempotent document ?lang= and Idempotency-Key.
	localized, idempotent bool
}

// request is what a handler works with. It is the request's context too.
type request struct {
	context.Context
	gin    *gin.Context
	caller caller.Caller
	// json is the body, once it is known to be text within its limit.
	json []byte
	// status replaces the route's, where a handler sets it.
	status int
}

type requestKey struct{}

func (q *request) parts() transfer.Parts { return transport.Parts(q.gin.Request, q.caller) }

// reply is what huma sends as JSON.
type reply[Body any] struct {
	Status int
	Body   Body
}

// handle adds a route that replies with JSON.
func handle[In, Out any](r *routes, tag string, at route, serve func(*request, *In) (Out, error)) {
	huma.Register(r.huma, r.operation(tag, at, hasBody[In]()), func(ctx context.Context, in *In) (*reply[Out], error) {
		q := ctx.Value(requestKey{}).(*request)
		out, err := serve(q, in)
		if err != nil {
			return nil, q.refuse(err)
		}
		return &reply[Out]{Status: cmp.Or(q.status, at.status, http.StatusOK), Body: out}, nil
	})
	// Had huma known of this body beforehand, it would read all of it into memory.
	method, path, _ := strings.Cut(at.at, " ")
	if at.takes != nil {
		item := r.huma.OpenAPI().Paths[path]
		operation := item.Post
		if method == http.MethodPut {
			operation = item.Put
		}
		operation.RequestBody = &huma.RequestBody{Required: true, Content: at.takes}
	}
}

// handleRaw adds a route that writes its own reply, of the given media type or with none.
func handleRaw[In any](r *routes, tag string, at route, mediaType string, serve func(*request, *In) error) {
	if mediaType == "" {
		at.status = http.StatusNoContent
	}
	operation := r.operation(tag, at, hasBody[In]())
	if mediaType != "" {
		operation.Responses = map[string]*huma.Response{"200": {Description: "OK", Content: map[string]*huma.MediaType{mediaType: {Schema: binary()}}}}
	}
	huma.Register(r.huma, operation, func(ctx context.Context, in *In) (*huma.StreamResponse, error) {
		q := ctx.Value(requestKey{}).(*request)
		return &huma.StreamResponse{Body: func(huma.Context) {
			q.gin.Status(operation.DefaultStatus)
			if err := serve(q, in); err != nil {
				transport.Refuse(q.gin, err)
			}
		}}, nil
	})
}

// handleFile adds a route that replies with a download.
func handleFile[In any](r *routes, tag string, at route, mediaType string, serve func(*request, *In) (transfer.Download, error)) {
	handleRaw(r, tag, at, mediaType, func(q *request, in *In) error {
		file, err := serve(q, in)
		if err != nil {
			return err
		}
		return transport.Send(q.gin.Writer, file)
	})
}

func hasBody[In any]() bool {
	_, has := reflect.TypeFor[In]().FieldByName("Body")
	return has
}

func (r *routes) operation(tag string, at route, hasBody bool) huma.Operation {
	// A reference lists its sections in the order of the document's tags.
	if document := r.huma.OpenAPI(); !slices.ContainsFunc(document.Tags, func(known *huma.Tag) bool { return known.Name == tag }) {
		document.Tags = append(document.Tags, &huma.Tag{Name: tag})
	}
	method, path, _ := strings.Cut(at.at, " ")
	operation := huma.Operation{
		Method: method, Path: path, OperationID: at.id, Summary: at.summary, Tags: []string{tag}, DefaultStatus: cmp.Or(at.status, http.StatusOK),
		Description: cmp.Or(at.audience, audiences[at.access]),
		// admit has read the body by then, under its own limits.
		MaxBodyBytes: -1, BodyReadTimeout: -1,
		Middlewares: huma.Middlewares{r.admit(at, hasBody || at.takes[jsonType] != nil)},
	}
	if at.access != access.Anyone {
		operation.Security = []map[string][]string{{"token": {}}}
	}
	if at.localized {
		operation.Parameters = append(operation.Parameters, &huma.Param{
			Name: "lang", In: "query", Description: "The language of titles, statements and summaries.",
			Schema: &huma.Schema{Type: huma.TypeString, Enum: []any{"en", "ko"}, Default: "en"},
		})
	}
	if at.idempotent {
		operation.Parameters = append(operation.Parameters, &huma.Param{
			Name: "Idempotency-Key", In: "header", Description: "For a day, a repeat with the same key returns what the first request made.",
			Schema: &huma.Schema{Type: huma.TypeString, MaxLength: new(maxIdempotencyKey)},
		})
	}
	return operation
}

// admit checks who is asking before anything of the body is read.
func (r *routes) admit(at route, takesJSON bool) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		c := humagin.Unwrap(ctx)
		c.Header("Cache-Control", "no-store")
		who, err := r.authorize(c, ctx.Operation(), at.access)
		if err != nil {
			transport.Refuse(c, err)
			return
		}
		who, err = r.app.Limits.Admit(who, transport.HasBody(c.Request))
		defer who.Release()
		if err != nil {
			transport.Refuse(c, err)
			return
		}
		q := &request{Context: c.Request.Context(), gin: c, caller: who}
		isForm := at.takes[formType] != nil && transport.IsForm(c.Request)
		if takesJSON && !isForm {
			if err := q.readJSON(cmp.Or(at.maxJSON, defaultMaxJSON)); err != nil {
				transport.Refuse(c, err)
				return
			}
		}
		next(huma.WithValue(ctx, requestKey{}, q))
	}
}

// authorize returns the caller, once sure that they may use the route and that its query is one that it takes.
func (r *routes) authorize(c *gin.Context, operation *huma.Operation, level access.Level) (caller.Caller, error) {
	who, err := r.identify(c)
	if err != nil {
		return who, err
	}
	if err := who.Require(level); err != nil {
		return who, err
	}
	if c.Request.URL.RawQuery == "" {
		return who, nil
	}
	return who, checkQuery(operation, c.Request.URL.Query())
}

func (r *routes) identify(c *gin.Context) (caller.Caller, error) {
	who := caller.Caller{Address: transport.Address(c.Request), Lang: strings.ToLower(cmp.Or(c.Query("lang"), "en")), IdempotencyKey: c.GetHeader("Idempotency-Key")}
	if who.Lang != "en" && who.Lang != "ko" {
		return who, refusal.Invalidf("unknown_lang", "lang must be en or ko")
	}
	if key := who.IdempotencyKey; len(key) > maxIdempotencyKey || strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r > '~' }) {
		return who, refusal.Invalidf("invalid_idempotency_key", "an Idempotency-Key is at most %d ASCII characters", maxIdempotencyKey)
	}
	header := c.GetHeader("Authorization")
	if header == "" {
		return who, nil
	}
	scheme, token, _ := strings.Cut(header, " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return who, refusal.New(refusal.Unauthenticated, "invalid_token", "the header must be Authorization: Bearer <token>")
	}
	return r.app.Accounts.Authenticate(c.Request.Context(), who, strings.TrimSpace(token))
}
