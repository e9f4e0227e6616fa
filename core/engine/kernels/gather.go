package kernels

// Number is a type that a column's values are stored or computed in.
type Number interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64 | float32 | float64
}

// Gather sets dst to the given rows of src. dst may be rows itself.
func Gather[T any](dst, src []T, rows []uint32) {
	for len(rows) >= 8 && len(dst) >= 8 {
		dst[0] = src[rows[0]]
		dst[1] = src[rows[1]]
		dst[2] = src[rows[2]]
		dst[3] = src[rows[3]]
		dst[4] = src[rows[4]]
		dst[5] = src[rows[5]]
		dst[6] = src[rows[6]]
		dst[7] = src[rows[7]]
		dst, rows = dst[8:], rows[8:]
	}
	for i, row := range rows {
		dst[i] = src[row]
	}
}

// GatherConverted is Gather from numbers of another type.
func GatherConverted[S, D Number](dst []D, src []S, rows []uint32) {
	for len(rows) >= 4 && len(dst) >= 4 {
		dst[0] = D(src[rows[0]])
		dst[1] = D(src[rows[1]])
		dst[2] = D(src[rows[2]])
		dst[3] = D(src[rows[3]])
		dst, rows = dst[4:], rows[4:]
	}
	for i, row := range rows {
		dst[i] = D(src[row])
	}
}

// Convert copies numbers to a slice of another type, which is at least as long.
func Convert[S, D Number](dst []D, src []S) {
	if same, ok := any(&src).(*[]D); ok {
		copy(dst, *same)
		return
	}
	i := 0
	for ; i+8 <= len(src); i += 8 {
		in, out := (*[8]S)(src[i:i+8]), (*[8]D)(dst[i:i+8])
		out[0] = D(in[0])
		out[1] = D(in[1])
		out[2] = D(in[2])
		out[3] = D(in[3])
		out[4] = D(in[4])
		out[5] = D(in[5])
		out[6] = D(in[6])
		out[7] = D(in[7])
	}
	for ; i < len(src); i++ {
		dst[i] = D(src[i])
	}
}

// Converted appends numbers as another type.
func Converted[D, S Number](dst []D, src []S) []D {
	at := len(dst)
	dst = Grown(dst, len(src))[:at+len(src)]
	Convert(dst[at:], src)
	return dst
}
