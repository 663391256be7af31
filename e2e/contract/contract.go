//go:build unix

// Package contract holds what a server sends to what docs/openapi.json says of it.
package contract

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/airjudge/airjudge/internal/testenv"
)

// Document is a loaded OpenAPI document.
type Document struct {
	Paths map[string]map[string]struct {
		Responses map[string]struct{ Content map[string]any }
	}
	routes *http.ServeMux

	mutex    sync.Mutex
	compiler *jsonschema.Compiler
}

var (
	loading   sync.Once
	committed *Document
	errLoad   error
)

// Committed returns docs/openapi.json, which another test keeps equal to the served one.
func Committed(tb testing.TB) *Document {
	tb.Helper()
	path := filepath.Join(testenv.Root(tb), "docs", "openapi.json")
	loading.Do(func() { committed, errLoad = load(path) })
	if errLoad != nil {
		tb.Fatal(errLoad)
	}
	return committed
}

func load(path string) (*Document, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	d := &Document{routes: http.NewServeMux(), compiler: jsonschema.NewCompiler()}
	if err := json.Unmarshal(content, d); err != nil {
		return nil, err
	}
	for route, methods := range d.Paths {
		for method := range methods {
			d.routes.Handle(strings.ToUpper(method)+" "+route, http.NotFoundHandler())
		}
	}
	whole, err := jsonschema.UnmarshalJSON(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	d.compiler.AssertFormat()
	return d, d.compiler.AddResource("openapi.json", whole)
}

// CheckType checks a JSON text against one of the named schemas.
func (d *Document) CheckType(name string, content []byte) error {
	return d.check(content, "components", "schemas", name)
}

// CheckWebhook checks the body of a delivery.
func (d *Document) CheckWebhook(content []byte) error {
	return d.check(content, "webhooks", "verdict", "post", "requestBody", "content", "application/json", "schema")
}

// CheckReply checks a reply's status, its media type and, where that is JSON, its
// content. A request for no documented route, such as a page, passes.
func (d *Document) CheckReply(request *http.Request, status int, mediaType string, content []byte) error {
	_, pattern := d.routes.Handler(request)
	method, route, found := strings.Cut(pattern, " ")
	if !found || method != request.Method {
		return nil
	}
	method = strings.ToLower(method)
	key := strconv.Itoa(status)
	if status >= http.StatusBadRequest {
		key = "default"
	}
	response, documented := d.Paths[route][method].Responses[key]
	switch {
	case !documented:
		return fmt.Errorf("the status %d is not documented", status)
	case response.Content["application/octet-stream"] != nil, len(response.Content) == 0 && mediaType == "":
		return nil
	case response.Content[mediaType] == nil:
		return fmt.Errorf("the reply is %q, and not one of %q", mediaType, slices.Sorted(maps.Keys(response.Content)))
	case !isJSON(mediaType):
		return nil
	}
	return d.check(content, "paths", route, method, "responses", key, "content", mediaType, "schema")
}

func isJSON(mediaType string) bool {
	return mediaType == "application/json" || strings.HasSuffix(mediaType, "+json")
}

// check validates content against the schema that these keys lead to.
func (d *Document) check(content []byte, keys ...string) error {
	location := "openapi.json#"
	for _, key := range keys {
		location += "/" + url.PathEscape(strings.ReplaceAll(key, "/", "~1"))
	}
	d.mutex.Lock()
	schema, err := d.compiler.Compile(location)
	d.mutex.Unlock()
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(content))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}
