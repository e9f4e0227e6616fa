package remote

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/scanlab/scanlab/core/engine/store"
)

func noise(seed byte, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

var (
	content = noise(1, 3000)
	monday  = time.Date(2026, 9, 7, 0, 0, 0, 0, time.UTC)
)

// handler answers a server's request number n, from 1.
type handler func(w http.ResponseWriter, r *http.Request, n int64)

func serve(w http.ResponseWriter, r *http.Request, data []byte) {
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}

// download reads a file in pieces, from the last to the first.
func download(t *testing.T, name string, timing Timing, handle handler) (data []byte, requests int64, err error) {
	t.Helper()
	var count atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handle(w, r, count.Add(1)) }))
	defer server.Close()
	hold := func(r io.Reader) (store.Blob, error) {
		whole, err := io.ReadAll(r)
		return store.Bytes(whole), err
	}
	f, err := Open(server.URL+"/"+name+"?signature=secret", Options{Timing: timing, Budget: 1 << 20, Hold: hold})
	if err != nil {
		return nil, count.Load(), err
	}
	data = make([]byte, f.Blob.Size())
	for end := len(data); end > 0 && err == nil; end -= 1000 {
		start := max(0, end-1000)
		_, err = f.Blob.ReadAt(data[start:end], int64(start))
	}
	return data, count.Load(), err
}

var quick = Timing{FirstDelay: time.Microsecond, Header: time.Minute, Body: time.Minute}

func gives(t *testing.T, name string, want []byte, handle handler) {
	t.Helper()
	got, _, err := download(t, name, quick, handle)
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %d other bytes, or the error %v", len(got), err)
	}
}

func refuses(t *testing.T, want string, handle handler) (requests int64) {
	t.Helper()
	_, requests, err := download(t, "t.parquet", quick, handle)
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
		t.Errorf("got the error %v, want %q", err, want)
	}
	return requests
}

func TestAFileThatIsReplacedIsNeverMixed(t *testing.T) {
	versions := map[string]func(h http.Header, v int) (modified time.Time, size int){
		"strong tag": func(h http.Header, v int) (time.Time, int) {
			h.Set("ETag", fmt.Sprintf(`"%d"`, v))
			return monday, len(content)
		},
		"weak tag": func(h http.Header, v int) (time.Time, int) {
			h.Set("ETag", fmt.Sprintf(`W/"%d"`, v))
			return time.Time{}, len(content)
		},
		"same weak tag, other date": func(h http.Header, v int) (time.Time, int) {
			h.Set("ETag", `W/"1"`)
			return monday.AddDate(0, 0, v), len(content)
		},
		"later date":   func(_ http.Header, v int) (time.Time, int) { return monday.AddDate(0, 0, v), len(content) },
		"earlier date": func(_ http.Header, v int) (time.Time, int) { return monday.AddDate(0, 0, -v), len(content) },
		"longer":       func(_ http.Header, v int) (time.Time, int) { return time.Time{}, len(content) + v },
		"much shorter": func(_ http.Header, v int) (time.Time, int) { return time.Time{}, len(content) - 2900*v },
	}
	for name, describe := range versions {
		for _, ignored := range []string{"nothing", "If-Match If-Unmodified-Since", "If-Match If-Unmodified-Since Range"} {
			t.Run(name+", ignoring "+ignored, func(t *testing.T) {
				replacedAt := func(request int64) handler {
					return func(w http.ResponseWriter, r *http.Request, n int64) {
						v := 0
						if n >= request {
							v = 1
						}
						for header := range strings.FieldsSeq(ignored) {
							if n > 2 {
								r.Header.Del(header)
							}
						}
						modified, size := describe(w.Header(), v)
						http.ServeContent(w, r, "", modified, bytes.NewReader(noise(byte(1+v), size)))
					}
				}
				refuses(t, "changed while it was being read", replacedAt(3))
				gives(t, "t.parquet", content, replacedAt(100))
			})
		}
	}
}

func TestTheFirstRequestAsksForByteZeroAndLaterOnesForItsTag(t *testing.T) {
	gives(t, "t.parquet", content, func(w http.ResponseWriter, r *http.Request, n int64) {
		if n == 1 && r.Header.Get("Range") != "bytes=0-0" || n > 1 && r.Header.Get("If-Match") != `"a"` {
			t.Errorf("request %d has %v", n, r.Header)
		}
		w.Header().Set("ETag", `"a"`)
		serve(w, r, content)
	})
}

func askedRange(r *http.Request) (first, last int) {
	_, _ = fmt.Sscanf(r.Header.Get("Range"), "bytes=%d-%d", &first, &last)
	return first, last
}

func sendRange(w http.ResponseWriter, first, last int, body []byte) {
	w.Header().Set("Content-Range", fmt.Sprintf("bytes %d-%d/%d", first, last, len(content)))
	w.WriteHeader(http.StatusPartialContent)
	_, _ = w.Write(body)
}

func zipped(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

func TestOddServersGiveTheRightBytes(t *testing.T) {
	servers := map[string]handler{
		"no ranges": func(w http.ResponseWriter, _ *http.Request, _ int64) { _, _ = w.Write(content) },
		"every precondition fails": func(w http.ResponseWriter, r *http.Request, _ int64) {
			w.Header().Set("ETag", "unquoted")
			serve(w, r, content)
		},
		"mirrors with other dates": func(w http.ResponseWriter, r *http.Request, n int64) {
			w.Header().Set("ETag", `"a"`)
			http.ServeContent(w, r, "", monday.AddDate(0, 0, int(n)), bytes.NewReader(content))
		},
		"small ranges only": func(w http.ResponseWriter, r *http.Request, _ int64) {
			first, last := askedRange(r)
			last = min(last, first+99)
			sendRange(w, first, last, content[first:last+1])
		},
		"whole blocks only": func(w http.ResponseWriter, r *http.Request, _ int64) {
			first, last := askedRange(r)
			first, last = first&^255, min(last|255, len(content)-1)
			sendRange(w, first, last, content[first:last+1])
		},
		"unknown size": func(w http.ResponseWriter, r *http.Request, n int64) {
			if n > 1 {
				serve(w, r, content)
				return
			}
			w.Header().Set("Content-Range", "bytes 0-0/*")
			w.WriteHeader(http.StatusPartialContent)
			_, _ = w.Write(content[:1])
		},
		"stored compressed": func(w http.ResponseWriter, r *http.Request, _ int64) {
			w.Header().Set("Content-Encoding", "gzip")
			serve(w, r, zipped(content))
		},
		"large responses compressed": func(w http.ResponseWriter, r *http.Request, _ int64) {
			first, last := askedRange(r)
			body := content[first : last+1]
			if len(body) > 100 {
				w.Header().Set("Content-Encoding", "gzip")
				body = zipped(body)
			}
			sendRange(w, first, last, body)
		},
	}
	for name, handle := range servers {
		t.Run(name, func(t *testing.T) { gives(t, "t.parquet", content, handle) })
	}
	t.Run("compressed text is left to the core", func(t *testing.T) { gives(t, "t.csv", zipped(content), servers["stored compressed"]) })
}

func TestAnotherRangeThanTheOneAskedForIsRefused(t *testing.T) {
	refuses(t, "where bytes 2000-2999 were asked for", func(w http.ResponseWriter, r *http.Request, _ int64) {
		first, last := askedRange(r)
		sendRange(w, 0, last-first, content[:last-first+1])
	})
}

func TestEmptyAndTinyFilesOpen(t *testing.T) {
	for size := range 3 {
		gives(t, "t.csv", content[:size], func(w http.ResponseWriter, r *http.Request, _ int64) { serve(w, r, content[:size]) })
	}
	gives(t, "t.csv", nil, func(w http.ResponseWriter, r *http.Request, _ int64) {
		if r.Header.Get("Range") != "" {
			w.WriteHeader(http.StatusRequestedRangeNotSatisfiable)
		}
	})
}

func TestPassingFailuresAreRetriedAndLastingOnesReported(t *testing.T) {
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	failures := map[string]http.HandlerFunc{
		"429": status(http.StatusTooManyRequests),
		"500": status(http.StatusInternalServerError),
		"503": status(http.StatusServiceUnavailable),
		"EOF": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"cut short": func(w http.ResponseWriter, r *http.Request) {
			first, last := askedRange(r)
			w.Header().Set("Content-Length", fmt.Sprint(last-first+1))
			sendRange(w, first, last, content[first:last])
		},
		"response was cut short": func(w http.ResponseWriter, r *http.Request) {
			first, last := askedRange(r)
			sendRange(w, first, last, content[first:last])
		},
	}
	for message, fail := range failures {
		t.Run(message, func(t *testing.T) {
			gives(t, "t.parquet", content, func(w http.ResponseWriter, r *http.Request, n int64) {
				if n%3 != 0 {
					fail(w, r)
					return
				}
				serve(w, r, content)
			})
			requests := refuses(t, message, func(w http.ResponseWriter, r *http.Request, _ int64) { fail(w, r) })
			if requests != mostTries {
				t.Errorf("there were %d requests", requests)
			}
		})
	}
}

func TestAFailureThatWillLastIsNotRetried(t *testing.T) {
	missing := refuses(t, "404", func(w http.ResponseWriter, r *http.Request, _ int64) { http.NotFound(w, r) })
	busy := refuses(t, "asks to wait 1h0m0s", func(w http.ResponseWriter, _ *http.Request, _ int64) {
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	if missing != 1 || busy != 1 {
		t.Errorf("there were %d and %d requests", missing, busy)
	}
}

func TestAStalledResponseTimesOut(t *testing.T) {
	const brief = 20 * time.Millisecond
	for _, timing := range []Timing{{Header: brief, Body: time.Hour}, {Header: time.Hour, Body: brief}} {
		_, _, err := download(t, "t.parquet", timing, func(w http.ResponseWriter, r *http.Request, _ int64) {
			if timing.Body == brief {
				_, _ = w.Write(content[:10])
				_ = http.NewResponseController(w).Flush()
			}
			<-r.Context().Done()
		})
		if err == nil || !strings.Contains(err.Error(), "in 2 tries: the server stopped sending") {
			t.Errorf("got %v", err)
		}
	}
}
