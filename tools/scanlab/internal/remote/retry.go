package remote

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	mostTries  = 6
	mostStalls = 2
	// longestRetryAfter is the longest wait that a server may ask for.
	longestRetryAfter = time.Minute
)

// client leaves each body as it was sent, since a range of a compressed response is a range of the compressed bytes.
var client = &http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, DisableCompression: true}}

// temporaryError is a failure that may not happen again on another try.
type temporaryError struct{ error }

func (e temporaryError) Unwrap() error { return e.error }

var errStalled = temporaryError{errors.New("the server stopped sending, and the request timed out")}

// busyError is a status with a Retry-After header.
type busyError struct {
	error
	wait time.Duration
}

func (e busyError) Unwrap() error { return &backoff.RetryAfterError{Duration: e.wait} }

// request sends a GET and hands the response to read. It repeats both while either fails for a temporary reason.
func request[T any](f *file, header http.Header, read func(*http.Response) (T, error)) (T, error) {
	var tries, stalls int
	attempt := func() (result T, err error) {
		tries++
		err = f.send(header, func(response *http.Response) (err error) {
			result, err = read(response)
			return err
		})
		if errors.Is(err, errStalled) {
			stalls++
		}
		if !errors.As(err, new(temporaryError)) || stalls == mostStalls {
			return result, backoff.Permanent(err)
		}
		return result, err
	}
	delays := backoff.NewExponentialBackOff()
	delays.InitialInterval = f.Timing.FirstDelay
	delays.Multiplier = 2
	result, err := backoff.Retry(context.Background(), attempt,
		backoff.WithBackOff(delays), backoff.WithMaxTries(mostTries), backoff.WithMaxElapsedTime(0))
	if errors.As(err, new(temporaryError)) {
		err = fmt.Errorf("%s could not be read in %d tries: %w", f.name(), tries, err)
	}
	return result, err
}

// send makes one try.
func (f *file) send(header http.Header, read func(*http.Response) error) error {
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	watchdog := time.AfterFunc(f.Timing.Header, func() { cancel(errStalled) })
	defer watchdog.Stop()

	get, err := http.NewRequestWithContext(ctx, http.MethodGet, f.address.String(), nil)
	if err != nil {
		return err
	}
	get.Header = header.Clone()
	get.Header.Set("Accept-Encoding", "identity")
	response, err := client.Do(get)
	if err != nil {
		return f.connectionError(ctx, err)
	}
	defer response.Body.Close()
	if isTemporary(response.StatusCode) {
		return f.busy(response)
	}
	response.Body = &watchedBody{
		ReadCloser: response.Body,
		ctx:        ctx,
		watchdog:   watchdog,
		timeout:    f.Timing.Body,
	}
	return read(response)
}

func isTemporary(status int) bool {
	isServerFault := status >= http.StatusInternalServerError && status != http.StatusNotImplemented
	return isServerFault || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout
}

func (f *file) busy(response *http.Response) error {
	wait := retryAfter(response.Header.Get("Retry-After"))
	if wait > longestRetryAfter {
		return fmt.Errorf("%w, and asks to wait %s; try again then", f.statusError(response), wait.Round(time.Second))
	}
	err := fmt.Errorf("the server answered %s", response.Status)
	if wait > 0 {
		err = busyError{err, wait}
	}
	return temporaryError{err}
}

// retryAfter reads a number of seconds or a date. It returns 0 or less for anything else.
func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseInt(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return time.Until(date)
	}
	return 0
}

func (f *file) connectionError(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return errStalled
	}
	var withAddress *url.Error
	if errors.As(err, &withAddress) {
		err = withAddress.Err // The address may hold a signature.
	}
	var network *net.OpError
	neverReached := errors.As(err, &network) && network.Op == "dial" && f.version == version{}
	if neverReached || errors.As(err, new(*tls.CertificateVerificationError)) || f.address.Host == "" {
		return fmt.Errorf("%s could not be fetched: %w", f.name(), err)
	}
	return temporaryError{err}
}

// watchedBody ends its request when a read waits too long. A slow body may take any time.
type watchedBody struct {
	io.ReadCloser
	ctx      context.Context
	watchdog *time.Timer
	timeout  time.Duration
}

func (b *watchedBody) Read(p []byte) (int, error) {
	b.watchdog.Reset(b.timeout)
	n, err := b.ReadCloser.Read(p)
	b.watchdog.Stop()
	switch {
	case err == nil || errors.Is(err, io.EOF):
		return n, err
	case b.ctx.Err() != nil:
		return n, errStalled
	}
	return n, errShortBody
}
