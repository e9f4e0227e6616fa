package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"time"
)

// site holds the built site in a command that make built. It is nil after a plain go install.
var site fs.FS

var errNoSite = errors.New("this command was built without the site; in a clone of the project, run make install for one that has it, or make run")

func init() {
	commands = append(commands,
		command{"serve", "", "Serve the site, to this machine only", []string{"port"}, runServe},
		command{"export", "DIR", "Write the site as static files", []string{"force"}, runExport})
}

func runServe(h *host, a arguments) error {
	if site == nil {
		return errNoSite
	}
	listen := func(port int) (net.Listener, error) {
		return new(net.ListenConfig).Listen(context.Background(), "tcp", fmt.Sprintf("127.0.0.1:%d", port))
	}
	listener, err := listen(a.number("port", 8080))
	if err != nil && !a.has("port") {
		listener, err = listen(0)
	}
	if err != nil {
		return fmt.Errorf("%w; choose another --port", err)
	}
	say(h.out, "Scanlab is at http://%s/ until you press Ctrl-C.\n", listener.Addr())
	files := http.FileServerFS(site)
	server := http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The site is public, and a chapter that is previewed on another port may embed it.
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("Cache-Control", "no-cache")
		files.ServeHTTP(w, r)
	})}
	return server.Serve(listener)
}

func runExport(h *host, a arguments) error { return h.export(a.operands[0], a.has("force")) }
