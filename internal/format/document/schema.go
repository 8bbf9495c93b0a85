package document

import (
	"encoding/json"
	"maps"
	"reflect"
)

type object = map[string]any

// Schema returns the JSON Schema of what a [Decoder] takes for a T.
func Schema[T any](title string) []byte {
	defs := definitions{}
	root := defs.members(reflect.TypeFor[T]())
	maps.Copy(root, object{"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title, "$defs": defs})
	text, _ := json.MarshalIndent(root, "", " ") // it holds only maps, lists, text and finite numbers
	return append(text, '\n')
}

// definitions are the schemas of structs, by name.
type definitions object

func (defs definitions) of(t reflect.Type, k *key) object {
	switch t.Kind() {
	case reflect.Pointer:
		return defs.of(t.Elem(), k)
	case reflect.Float64, reflect.Int64:
		return numberSchema(t, k)
	case reflect.Bool:
		return object{"type": []string{"boolean", "string"}, "pattern": `^\$`}
	case reflect.String:
		if len(k.is) > 0 {
			return object{"anyOf": []object{{"enum": k.is}, {"type": "string", "pattern": `^\$`}}}
		}
		return object{"type": []string{"string", "number", "boolean"}}
	case reflect.Array:
		return object{"type": "array", "items": defs.of(t.Elem(), k), "minItems": t.Len(), "maxItems": t.Len()}
	case reflect.Slice:
		list := object{"type": "array", "items": defs.of(t.Elem(), k)}
		if of := t.Elem().Kind(); of == reflect.String || of == reflect.Struct {
			return object{"anyOf": []object{list, defs.of(t.Elem(), k)}}
		}
		return list
	case reflect.Map:
		return object{"type": "object", "additionalProperties": defs.of(t.Elem(), &key{})}
	}
	if s, ok := reflect.New(t).Interface().(streamer); ok {
		return object{"type": "array", "items": defs.of(s.item(), k)}
	}
	if defs[t.Name()] == nil {
		defs[t.Name()] = defs.members(t)
	}
	return object{"$ref": "#/$defs/" + t.Name()}
}

func numberSchema(t reflect.Type, k *key) object {
	s := object{"type": []string{"number", "string"}} // text is a formula
	if t.Kind() == reflect.Int64 {
		s["type"] = []string{"integer", "string"}
	}
	low, high, _ := k.bounds()
	if low == 0 {
		s["minimum"] = 0
	} else if low > 0 {
		s["exclusiveMinimum"] = 0
	}
	if high == 1 {
		s["maximum"] = 1
	}
	return s
}

func (defs definitions) members(t reflect.Type) object {
	l, properties := layoutOf(t), object{}
	for i := range l.keys {
		k := &l.keys[i]
		property := defs.of(k.of, k)
		property["description"], properties[k.name] = k.doc, property
	}
	s := object{"type": "object", "properties": properties, "additionalProperties": false}
	maps.Copy(s, l.rules(""))
	if l.kind >= 0 {
		var cases []object
		for _, kind := range l.keys[l.kind].is {
			if rules := l.rules(kind); len(rules) > 0 {
				cases = append(cases, object{"if": object{"properties": object{"type": object{"const": kind}}, "required": []string{"type"}}, "then": rules})
			}
		}
		if cases != nil {
			s["allOf"] = cases
		}
	}
	if l.short >= 0 {
		return object{"anyOf": []any{properties[l.keys[l.short].name], s}}
	}
	return s
}

// rules returns which keys a type needs, and which it does not take.
func (l *layout) rules(kind string) object {
	var required []string
	rules, barred := object{}, object{}
	for i := range l.keys {
		if k := &l.keys[i]; k.needed(kind) {
			required = append(required, k.name)
			rules["required"] = required
		} else if !k.serves(kind) {
			barred[k.name], rules["properties"] = false, barred
		}
	}
	return rules
}
