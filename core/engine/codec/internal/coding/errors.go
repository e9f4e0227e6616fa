package coding

import (
	"errors"
	"io"
)

// ErrTooLong says that a block holds more than there is room for.
var ErrTooLong = errors.New("too long")

// ReadAll reads r into dst, up to r's end, which is where a checksum is checked.
func ReadAll(dst []byte, r io.Reader) (int, error) {
	var extra [1]byte
	n := 0
	for {
		room := dst[n:]
		if len(room) == 0 {
			room = extra[:]
		}
		got, err := r.Read(room)
		n += got
		switch {
		case n > len(dst):
			return 0, ErrTooLong
		case errors.Is(err, io.EOF):
			return n, nil
		case err != nil:
			return 0, err
		}
	}
}

// Check is for the libraries' errors about options and buffer sizes, which no input causes.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Must is Check for a call that also has a result.
func Must[T any](result T, err error) T {
	Check(err)
	return result
}
