package encoding

import (
	"github.com/apache/arrow-go/v18/arrow"

	"github.com/scanlab/scanlab/core/engine/kernels"
)

// Number is a type that is stored plain as its little-endian bytes. Like Arrow,
// this package takes those to be its bytes in memory too.
type Number interface {
	int32 | uint32 | int64 | uint64 | float32 | float64
}

// AppendPlain appends each value as the bytes of a Stored.
func AppendPlain[Stored, Held Number](dst []byte, values []Held) []byte {
	if len(values) == 0 {
		return dst // A cast of the empty end would point past it.
	}
	at, size := len(dst), len(values)*len(arrow.GetBytes(make([]Stored, 1)))
	dst = kernels.Grown(dst, size)[:at+size]
	kernels.Convert(arrow.GetData[Stored](dst[at:]), values)
	return dst
}

// DecodePlain fills dst from the bytes of as many Stored values.
func DecodePlain[Stored, Held Number](dst []Held, src []byte) {
	if len(dst) > 0 {
		kernels.Convert(dst, arrow.GetData[Stored](src)[:len(dst)])
	}
}

// AppendSplit appends plain values of size bytes as that many streams: stream k
// holds byte k of every value. It saves nothing itself, but puts similar bytes together, which helps a codec.
func AppendSplit(dst, plain []byte, size int) []byte {
	at, n := len(dst), len(plain)/size
	dst = kernels.Grown(dst, n*size)[:at+n*size]
	for k := range size {
		stream := dst[at+k*n:][:n]
		for i := range stream {
			stream[i] = plain[i*size+k]
		}
	}
	return dst
}

// DecodeSplit returns the plain values that AppendSplit was given.
func DecodeSplit(dst, src []byte, size int) ([]byte, error) {
	n := len(src) / size
	if n*size != len(src) {
		return nil, errMalformed()
	}
	dst = kernels.Sized(dst, len(src))
	k := 0
	for ; k+4 <= size; k += 4 {
		a := src[k*n:][:n]
		b := src[(k+1)*n:][:n]
		c := src[(k+2)*n:][:n]
		d := src[(k+3)*n:][:n]
		for i := range a {
			at := i*size + k
			le.PutUint32(dst[at:at+4], uint32(a[i])|uint32(b[i])<<8|uint32(c[i])<<16|uint32(d[i])<<24)
		}
	}
	for ; k < size; k++ {
		for i, b := range src[k*n:][:n] {
			dst[i*size+k] = b
		}
	}
	return dst, nil
}
