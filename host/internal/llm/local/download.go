package local

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

const (
	maxModelBytes = 16 << 30
	maxRedirects  = 10
)

var (
	downloadStall = time.Minute
	errStalled    = phrase.Errorf("nothing arrived for a minute")
	errDamaged    = phrase.Errorf("what arrived is not the model file")
)

func hubURL(repository, file string) string {
	return strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/") + "/" + repository + "/resolve/main/" + file
}

// download fetches a GGUF file unless it is there, going on from where an earlier try stopped.
func download(ctx context.Context, address, path string, progress func(protocol.Progress)) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	partial := path + ".part"
	digest, err := fetchRest(ctx, address, partial, progress)
	if err == nil {
		err = verify(partial, digest)
	}
	if errors.Is(err, errDamaged) {
		os.Remove(partial)
	}
	if err == nil {
		err = os.Rename(partial, path)
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // Its address may hold a mirror's password or a signature.
	}
	if err != nil {
		return problem.New("local_download", "Check your network and free disk space, then try again. HF_ENDPOINT can name a mirror.",
			"Cannot fetch %s: %v.", filepath.Base(path), err)
	}
	return nil
}

// fetchRest appends what the partial file lacks. It gives the SHA-256 that the hub states, if it does.
func fetchRest(ctx context.Context, address, partial string, progress func(protocol.Progress)) (digest string, err error) {
	if err := os.MkdirAll(filepath.Dir(partial), 0o700); err != nil {
		return "", err
	}
	file, err := os.OpenFile(partial, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return "", err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	have, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return "", err
	}
	ctx, meter := newMeter(ctx, progress)
	defer meter.stop()
	// Asking for the last byte again keeps the range legal when the file is already whole.
	have = max(have-1, 0)
	response, digest, err := requestFrom(ctx, address, have)
	if err != nil {
		return "", cmp.Or(context.Cause(ctx), err)
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusPartialContent:
	case http.StatusOK:
		have = 0
	case http.StatusRequestedRangeNotSatisfiable:
		return "", errDamaged
	default:
		return "", phrase.Errorf("the server answered HTTP %d", response.StatusCode)
	}
	if response.ContentLength > maxModelBytes {
		return "", errDamaged
	}
	if err := file.Truncate(have); err != nil {
		return "", err
	}
	meter.completed = have
	if response.ContentLength > 0 {
		meter.total = have + response.ContentLength
	}
	_, err = io.Copy(io.MultiWriter(io.NewOffsetWriter(file, have), meter), io.LimitReader(response.Body, maxModelBytes))
	return digest, cmp.Or(context.Cause(ctx), err)
}

func requestFrom(ctx context.Context, address string, offset int64) (*http.Response, string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, "", err
	}
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	// The hub states the digest on its redirect to the storage.
	digest := ""
	note := func(response *http.Response) {
		digest = cmp.Or(digest, strings.Trim(response.Header.Get("X-Linked-Etag"), `"`))
	}
	client := http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if note(next.Response); len(via) > maxRedirects {
			return phrase.Errorf("too many redirects")
		}
		return nil
	}}
	response, err := client.Do(request)
	if err == nil {
		note(response)
	}
	return response, digest, err
}

func verify(path, digest string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	sum, magic := sha256.New(), make([]byte, 4)
	if _, err := io.ReadFull(io.TeeReader(file, sum), magic); err != nil || string(magic) != "GGUF" {
		return errDamaged
	}
	if len(digest) != hex.EncodedLen(sha256.Size) {
		return nil
	}
	if _, err := io.Copy(sum, file); err != nil {
		return err
	}
	if !strings.EqualFold(hex.EncodeToString(sum.Sum(nil)), digest) {
		return errDamaged
	}
	return nil
}
