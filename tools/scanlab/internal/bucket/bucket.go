// Package bucket reads files and folders from S3, and from stores that speak its protocol.
//
// The AWS SDK finds the credentials, the region and the endpoint, and signs and retries each request.
// A client is bound to the one bucket that the user named.
package bucket

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go/logging"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/store"
)

const (
	// mostRequests is how many reads may be under way at once.
	mostRequests = 32
	// headerTimeout is the longest silence before a response.
	headerTimeout = 30 * time.Second
	// firstRegion is asked where none is set. It answers with the bucket's own region.
	firstRegion = "us-east-1"
)

var (
	// Hadoop writes the scheme as s3a or s3n.
	scheme     = phrase.Syntax(`^(?i:s3[an]?)://`)
	bucketName = phrase.Syntax(`^[A-Za-z0-9][A-Za-z0-9._-]*$`)
	// DuckDB and signed links put keys after a question mark.
	keysInQuery = phrase.Syntax(`(?i)[?&](s3_\w+|x-amz-[\w-]+|\w*(secret|token|signature|access_?key)\w*)=`)
)

// IsAddress reports whether a name is an s3:// address.
func IsAddress(name string) bool { return scheme().MatchString(name) }

// Options says how objects are held.
type Options struct {
	Cache *Cache
	Limit *store.ReadLimit
	// Outside opens a file that a table names outside its folder. It is asked only for places that the user has allowed.
	Outside func(location string) (store.Blob, error)
}

// bucket is a client for one bucket.
type bucket struct {
	Options
	client *s3.Client
	name   string
	// unsigned is set where no credentials were found. Only a public bucket can then be read.
	unsigned bool
	slots    chan struct{}
}

// parseAddress never repeats an address that it refuses, since it may hold a secret.
func parseAddress(address string) (name, key string, err error) {
	name, key, _ = strings.Cut(scheme().ReplaceAllString(address, ""), "/")
	if strings.ContainsAny(name, ":@") || keysInQuery().MatchString(address) {
		return "", "", errors.New("an s3:// address takes no keys and no host; " +
			"set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and AWS_ENDPOINT_URL for another store")
	}
	if !bucketName().MatchString(name) {
		return "", "", errors.New("an s3:// address starts with a bucket's name, as in s3://my-bucket/folder")
	}
	return name, key, nil
}

func connect(ctx context.Context, name string, options Options) (*bucket, error) {
	httpClient := awshttp.NewBuildableClient().WithTransportOptions(func(t *http.Transport) {
		t.MaxIdleConnsPerHost = mostRequests
		t.ResponseHeaderTimeout = headerTimeout
	})
	settings, err := config.LoadDefaultConfig(ctx,
		config.WithHTTPClient(httpClient), config.WithDefaultRegion(firstRegion), config.WithLogger(logging.Nop{}))
	if err != nil {
		return nil, explainSettings(err)
	}
	b := &bucket{Options: options, name: name, slots: make(chan struct{}, mostRequests)}
	if _, err := settings.Credentials.Retrieve(ctx); err != nil {
		if os.Getenv("AWS_PROFILE") != "" {
			return nil, fmt.Errorf("the profile %q gave no credentials; renew them, as with aws sso login", os.Getenv("AWS_PROFILE"))
		}
		settings.Credentials = aws.AnonymousCredentials{}
		b.unsigned = true
	}
	b.client = s3.NewFromConfig(settings, func(o *s3.Options) {
		// A store other than AWS seldom has a host name for each bucket.
		o.UsePathStyle = o.BaseEndpoint != nil && !strings.Contains(*o.BaseEndpoint, ".amazonaws.com")
		o.ResponseChecksumValidation = aws.ResponseChecksumValidationWhenRequired
	})
	return b, nil
}

// followRegion turns the client to the region that a refusal names, and reports whether that is another one.
func (b *bucket) followRegion(err error) bool {
	refusal, _ := errors.AsType[regionError](err)
	region := refusal.region
	if region == "" || region == b.client.Options().Region {
		return false
	}
	b.client = s3.New(b.client.Options(), func(o *s3.Options) { o.Region = region })
	return true
}

func (b *bucket) address(key string) string { return "s3://" + b.name + "/" + key }
