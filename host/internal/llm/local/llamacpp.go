package local

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/config"
	"plingside/protocol"
)

const (
	ggufRepository = "ibm-granite/granite-3.3-2b-instruct-GGUF"
	ggufFile       = "granite-3.3-2b-instruct-Q4_K_M.gguf"
	ggufBytes      = 1_550_000_000
	recordVersion  = 1
	askWait        = 5 * time.Second
)

// record tells the other hosts of this folder where llama-server is.
type record struct {
	Version int    `json:"version"`
	Port    int    `json:"port"`
	Key     string `json:"key"`
}

func (r record) root() string { return "http://127.0.0.1:" + strconv.Itoa(r.Port) }

func (e *Engines) modelPath(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(e.dataDir, "models", name)
}

func (e *Engines) installLlamaCpp(ctx context.Context, progress func(protocol.Progress)) error {
	if _, found := findProgram("llama-server"); !found {
		return notInstalled("llama-server")
	}
	progress(protocol.Progress{Stage: "downloading"})
	err := e.exclusively(ctx, "download", func() error {
		return download(ctx, hubURL(ggufRepository, ggufFile), e.modelPath(ggufFile), progress)
	})
	if err != nil {
		return err
	}
	progress(protocol.Progress{Stage: "starting"})
	_, err = e.ensureLlamaCpp(ctx, ggufFile)
	return err
}

func (e *Engines) ensureLlamaCpp(ctx context.Context, name string) (Server, error) {
	path, recordPath := e.modelPath(name), filepath.Join(e.dataDir, "llama-server.json")
	var running record
	err := e.exclusively(ctx, "llama-server", func() error {
		if data, err := os.ReadFile(recordPath); err == nil && json.Unmarshal(data, &running) == nil && running.serves(ctx, path) {
			return nil
		}
		if _, err := os.Stat(path); err != nil {
			return problem.New("local_missing", "Fetch the local model again in the model settings.", "The model file %s is missing.", path)
		}
		port, err := freePort()
		if err != nil {
			return err
		}
		// Without a key, any web page could use the server, since it allows every origin.
		running = record{recordVersion, port, rand.Text()}
		args := []string{
			"--model", path, "--host", "127.0.0.1", "--port", strconv.Itoa(port),
			"--ctx-size", strconv.Itoa(window), "--parallel", "1", "--jinja",
		}
		err = e.launch(ctx, "llama-server", args, []string{"LLAMA_API_KEY=" + running.Key}, func() bool { return running.serves(ctx, path) })
		if err != nil {
			return err
		}
		data, _ := json.Marshal(running)
		return config.WritePrivate(recordPath, data)
	})
	return Server{Address: running.root() + "/v1", Key: running.Key}, err
}

// serves checks the model too, since another program may have been given the port of a server that ended.
func (r record) serves(ctx context.Context, path string) bool {
	var props struct {
		Path string `json:"model_path"`
	}
	return r.Version == recordVersion && ask(ctx, r.root()+"/props", r.Key, &props) && props.Path == path
}

// ask reports whether a server answered with JSON.
func ask(ctx context.Context, address, key string, into any) bool {
	ctx, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return false
	}
	if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK && json.NewDecoder(response.Body).Decode(into) == nil
}

func freePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, problem.New("local_start", "Allow programs to listen on 127.0.0.1.", "There is no port for llama-server: %v.", err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port, nil
}
