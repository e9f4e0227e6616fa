package phrase

import "testing"

func TestSizesRoundAsThePagesDo(t *testing.T) {
	for n, want := range map[int]string{0: "0 B", 425: "425 B", 1125: "1.13 KB", 21_650: "21.7 KB", 999_600: "1 MB", 1_344_039: "1.34 MB"} {
		if got := Bytes(n); got != want {
			t.Errorf("Bytes(%d) = %q, want %q", n, got, want)
		}
	}
}
