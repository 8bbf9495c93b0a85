package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unsafe"
)

// A leaf is one number or bool inside a value.
type leaf struct {
	offset uintptr
	size   uintptr // in memory
	width  int     // in a snapshot: int and uint take 8 bytes on every machine
	class  byte    // b, i, u or f
}

// PlainCodec returns the codec and format of a type without pointers: its numbers
// in order, little-endian, with no padding. Other types get an empty codec.
// Package encoding/binary will not do, since it refuses int and unexported fields.
func PlainCodec[T any]() (Codec[T], string) {
	leaves, ok := flatten(nil, reflect.TypeFor[T](), 0)
	if !ok {
		return Codec[T]{}, Coded
	}
	width := 0
	for _, l := range leaves {
		width += l.width
	}
	return Codec[T]{
		Append: func(dst []byte, value *T) ([]byte, error) {
			for _, l := range leaves {
				dst = binary.LittleEndian.AppendUint64(dst, l.load(unsafe.Pointer(value)))[:len(dst)+l.width]
			}
			return dst, nil
		},
		Decode: func(data []byte, value *T) error {
			if len(data) != width {
				return fmt.Errorf("it has %d bytes, not %d", len(data), width)
			}
			for _, l := range leaves {
				var word [8]byte
				data = data[copy(word[:l.width], data):]
				if !l.store(unsafe.Pointer(value), binary.LittleEndian.Uint64(word[:])) {
					return errors.New("a number does not fit its type")
				}
			}
			return nil
		},
	}, describe(leaves)
}

func flatten(leaves []leaf, t reflect.Type, offset uintptr) (_ []leaf, ok bool) {
	size, ok := t.Size(), true
	switch t.Kind() {
	case reflect.Bool:
		return append(leaves, leaf{offset, size, 1, 'b'}), true
	case reflect.Int:
		return append(leaves, leaf{offset, size, 8, 'i'}), true
	case reflect.Uint, reflect.Uintptr:
		return append(leaves, leaf{offset, size, 8, 'u'}), true
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return append(leaves, leaf{offset, size, int(size), 'i'}), true
	case reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return append(leaves, leaf{offset, size, int(size), 'u'}), true
	case reflect.Float32, reflect.Float64:
		return append(leaves, leaf{offset, size, int(size), 'f'}), true
	case reflect.Complex64, reflect.Complex128:
		half := size / 2
		return append(leaves, leaf{offset, half, int(half), 'f'}, leaf{offset + half, half, int(half), 'f'}), true
	case reflect.Array:
		for i := 0; ok && i < t.Len(); i++ {
			leaves, ok = flatten(leaves, t.Elem(), offset+uintptr(i)*t.Elem().Size())
		}
		return leaves, ok
	case reflect.Struct:
		for i := 0; ok && i < t.NumField(); i++ {
			leaves, ok = flatten(leaves, t.Field(i).Type, offset+t.Field(i).Offset)
		}
		return leaves, ok
	default:
		return nil, false
	}
}

// describe writes runs of like leaves, as in "2f64 1i32".
func describe(leaves []leaf) string {
	var runs []string
	for len(leaves) > 0 {
		l, n := leaves[0], 1
		for n < len(leaves) && leaves[n].class == l.class && leaves[n].width == l.width {
			n++
		}
		runs, leaves = append(runs, strconv.Itoa(n)+string(rune(l.class))+strconv.Itoa(8*l.width)), leaves[n:]
	}
	return strings.Join(runs, " ")
}

func (l leaf) load(value unsafe.Pointer) uint64 {
	p := unsafe.Add(value, l.offset)
	switch {
	case l.size == 1:
		return uint64(*(*uint8)(p))
	case l.size == 2:
		return uint64(*(*uint16)(p))
	case l.size == 8:
		return *(*uint64)(p)
	case l.class == 'i' && l.width == 8:
		return uint64(*(*int32)(p))
	default:
		return uint64(*(*uint32)(p))
	}
}

func (l leaf) store(value unsafe.Pointer, word uint64) (fits bool) {
	switch p := unsafe.Add(value, l.offset); l.size {
	case 1:
		*(*uint8)(p) = uint8(word)
	case 2:
		*(*uint16)(p) = uint16(word)
	case 4:
		*(*uint32)(p) = uint32(word)
	default:
		*(*uint64)(p) = word
	}
	return l.load(value) == word && (l.class != 'b' || word <= 1)
}
