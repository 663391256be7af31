// Package api serves the JSON routes. Each is a thin view of a use case in app.
package api

import (
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"github.com/airjudge/airjudge/client/wire"
	"github.com/airjudge/airjudge/internal/app"
)

const description = "A grading backend that says why a submission is wrong. " +
	"Send a token as `Authorization: Bearer <token>`. Errors are RFC 9457 problem details with a stable `code`. " +
	"Clients must tolerate new fields and enum values."

type routes struct {
	huma huma.API
	app  *app.App
}

// Mount adds the routes to router, and returns their OpenAPI document.
func Mount(router *gin.Engine, a *app.App, metrics http.Handler) ([]byte, error) {
	config := huma.DefaultConfig("airjudge", "1")
	config.Info.Description = description
	// huma's own docs page loads scripts from another host, and its hook adds a field to every reply.
	config.DocsPath = ""
	config.OpenAPIPath = ""
	config.SchemasPath = ""
	config.CreateHooks = nil
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[wire.Output](), reflect.TypeFor[outputSchema]())
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[humaError](), reflect.TypeFor[wire.Error]())
	r := &routes{huma: humagin.New(router, config), app: a}

	r.service(metrics)
	r.accounts()
	r.problems()
	r.interactive()
	r.tests()
	r.programs()
	r.submissions()
	r.runs()
	r.rejudges()
	r.challenges()
	r.imports()
	r.class()
	r.mistakes()
	r.courses()
	r.assignments()
	r.messages()
	r.gradebook()
	r.contests()
	r.similarity()
	r.operations()
	r.webhooks()

	document, err := describe(r.huma.OpenAPI())
	router.GET("/openapi.json", func(c *gin.Context) { c.Data(http.StatusOK, "application/json", document) })
	return document, err
}

type outputSchema string

func (outputSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{{Type: huma.TypeString}, {Type: huma.TypeNumber}}}
}
