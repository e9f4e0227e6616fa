package kernels

import "testing"

func TestAPoolLendsEmptySlicesThatShareNoMemory(t *testing.T) {
	var pool Pool[uint32]
	first, second := []uint32{1, 2, 3}, []uint32{4, 5, 6}
	pool.Recycle(&first, &second)
	if first != nil || second != nil {
		t.Fatalf("recycled slices still hold %v and %v", first, second)
	}
	pool.Recycle(&first, &second) // Doing so again must add nothing.
	lent := make([][]uint32, 4)
	pool.Lend(&lent[0], &lent[1], &lent[2], &lent[3])
	for i := range lent {
		lent[i] = append(lent[i], uint32(i))
	}
	for i, s := range lent {
		if len(s) != 1 || s[0] != uint32(i) {
			t.Errorf("slice %d holds %v", i, s)
		}
	}
}
