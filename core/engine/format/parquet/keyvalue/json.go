package keyvalue

import (
	"encoding/json"
	"reflect"
	"strings"
)

// object is a JSON object, with numbers as they were written.
type object = map[string]any

// parse returns nil for text that is no JSON object.
func parse(text string) (o object) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&o) != nil {
		return nil
	}
	return o
}

// parseAll returns nil unless every text is a JSON object.
func parseAll(texts []string) []object {
	objects := make([]object, len(texts))
	for i, text := range texts {
		objects[i] = parse(text)
		if objects[i] == nil {
			return nil
		}
	}
	return objects
}

// format returns the original text, to the byte, if that still says the same.
func format(o object, original string) string {
	if reflect.DeepEqual(o, parse(original)) {
		return original
	}
	text, _ := json.Marshal(o) // It holds only what JSON can.
	return string(text)
}

// as returns a JSON value as one type, or the zero value if it has another.
func as[T any](value any) T {
	typed, _ := value.(T)
	return typed
}

// byName returns the objects of a JSON list, by the first of some keys that each has text for.
func byName(list any, keys ...string) map[string]object {
	named := map[string]object{}
	for _, item := range as[[]any](list) {
		named[nameOf(as[object](item), keys...)] = as[object](item)
	}
	return named
}

func nameOf(o object, keys ...string) string {
	for _, key := range keys {
		if name, ok := o[key].(string); ok {
			return name
		}
	}
	return ""
}
