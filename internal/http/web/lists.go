package web

import (
	"strconv"

	"github.com/airjudge/airjudge/client/wire"
)

const adminPageSize = 100

// listing is one page of a list, with the address of the next.
type listing[T any] struct {
	Items []T
	More  string
}

func listed[T any](r *request, list wire.List[T]) listing[T] {
	return listing[T]{list.Items, r.nextPage(list.Next)}
}

// page is the part of a list that the address asks for.
func (r *request) page(limit int) wire.Page {
	return wire.Page{Cursor: r.Query("cursor"), Limit: limit}
}

// nextPage is the address of the page after this one of a list, or "".
func (r *request) nextPage(cursor *string) string {
	if cursor == nil {
		return ""
	}
	return withQuery(r.Request.URL, "cursor", *cursor)
}

// window is the part of a whole list that the address asks for, with the address of the next part.
func window[T any](r *request, items []T, size int) (shown []T, more string) {
	start := windowStart(r, len(items))
	end := min(start+size, len(items))
	if end < len(items) {
		more = r.nextPage(new(strconv.Itoa(end)))
	}
	return items[start:end], more
}

func windowStart(r *request, items int) int {
	start, _ := strconv.Atoi(r.Query("cursor")) // Anything else is the start.
	if start < 0 || start >= items {
		return 0
	}
	return start
}
