package remote

import (
	"net/http"
	"strings"
)

// version tells one content of a file from another. What a server doesn't send is empty.
type version struct {
	etag         string
	lastModified string
	encoding     string
	size         int64
}

const unknownSize = -1

func versionOf(response *http.Response, size int64) version {
	return version{
		etag:         response.Header.Get("ETag"),
		lastModified: response.Header.Get("Last-Modified"),
		encoding:     encodingOf(response),
		size:         size,
	}
}

func (v version) hasStrongTag() bool { return v.etag != "" && !strings.HasPrefix(v.etag, "W/") }

// addPrecondition asks the server to refuse a request for any other version. If-Match never holds for a weak tag.
func (v version) addPrecondition(header http.Header) {
	if v.hasStrongTag() {
		header.Set("If-Match", v.etag)
	} else if v.lastModified != "" {
		header.Set("If-Unmodified-Since", v.lastModified)
	}
}

// contradicts reports whether a later response shows another version. Many servers ignore preconditions.
func (v version) contradicts(later version) bool {
	if later.size != unknownSize && later.size != v.size {
		return true
	}
	if v.hasStrongTag() && later.hasStrongTag() {
		return later.etag != v.etag // The mirrors of one file may differ in its date.
	}
	// A proxy that compresses a response makes its tag weak.
	return differ(strings.TrimPrefix(v.etag, "W/"), strings.TrimPrefix(later.etag, "W/")) || differ(v.lastModified, later.lastModified)
}

// confirms reports whether a later response that doesn't contradict the version also names it.
func (v version) confirms(later version) bool {
	if v.hasStrongTag() {
		return later.etag != ""
	}
	return later.lastModified != ""
}

func differ(a, b string) bool { return a != "" && b != "" && a != b }
