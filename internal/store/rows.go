package store

import (
	"encoding/json"
	"fmt"

	"github.com/airjudge/airjudge/internal/base/blob"
	"github.com/airjudge/airjudge/internal/base/list"
	"github.com/airjudge/airjudge/internal/base/must"
)

// encode is for our own plain types, which always have a JSON form.
func encode(value any) []byte { return must.Get(json.Marshal(value)) }

// encodeOrNull stores a nil pointer, map or slice as SQL's null.
func encodeOrNull(value any) []byte {
	document := encode(value)
	if string(document) == "null" {
		return nil
	}
	return document
}

// decode leaves into alone where the column is null.
func decode(document []byte, into any) error {
	if document == nil {
		return nil
	}
	return json.Unmarshal(document, into)
}

// orZero reads null as the zero value.
func orZero[T any](column *T) T {
	if column == nil {
		var zero T
		return zero
	}
	return *column
}

func refOf(hash []byte, size int64) blob.Ref {
	ref := blob.Ref{Size: size}
	copy(ref.Hash[:], hash)
	return ref
}

// texts makes a parameter of kinds or lanes.
func texts[T ~string](values ...T) []string {
	return list.Map(values, func(value T) string { return string(value) })
}

// decodeAll is list.Map for rows that hold JSON.
func decodeAll[Row, Item any](rows []Row, itemOf func(Row) (Item, error)) ([]Item, error) {
	items := make([]Item, len(rows))
	for i, row := range rows {
		item, err := itemOf(row)
		if err != nil {
			return nil, fmt.Errorf("decode a row: %w", err)
		}
		items[i] = item
	}
	return items, nil
}

func indexBy[Key comparable, Value any](values []Value, key func(Value) Key) map[Key]Value {
	index := make(map[Key]Value, len(values))
	for _, value := range values {
		index[key(value)] = value
	}
	return index
}
