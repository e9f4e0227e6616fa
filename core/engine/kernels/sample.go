package kernels

// SampleRows lists, in the memory of dst, which of the n rows from row number first
// on belong to a random sample of this share. Whether a row is picked depends only on
// its number, so a smaller share picks a subset of the rows that a larger one picks.
func SampleRows(dst []uint32, first int64, n int, share float64) []uint32 {
	dst = Sized(dst, 1)[:0]
	limit := uint64(min(share, 1) * (1 << 53))
	for i := range n {
		if Mix(uint64(first+int64(i))*GoldenRatio+GoldenRatio)>>11 < limit {
			dst = append(dst, uint32(i))
		}
	}
	return dst
}
