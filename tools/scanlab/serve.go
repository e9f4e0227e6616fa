package main

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"
)

// site holds the built site in a command that make built. It is nil after a plain go install.
var site fs.FS

var errNoSite = errors.New(
	"this command was built without the site; in a clone of the project, run make install for one that has it, or make run")

func (h *host) serveCommand() *cobra.Command {
	command := newCommand("serve", "Serve the site, to this machine only")
	port := 8080
	flagSet{command}.count(&port, "port", "Listen on port `N` (default 8080, or a free one; 0 means any free one)")
	command.RunE = func(*cobra.Command, []string) error {
		if site == nil {
			return errNoSite
		}
		listener, err := listen(port)
		if err != nil && !command.Flags().Changed("port") {
			listener, err = listen(0)
		}
		if err != nil {
			return fmt.Errorf("%w; choose another --port", err)
		}
		say(h.out, "Scanlab is at http://%s/ until you press Ctrl-C.\n", listener.Addr())
		server := http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(serveSite)}
		return server.Serve(listener)
	}
	return command
}

func listen(port int) (net.Listener, error) {
	return net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
}

func serveSite(w http.ResponseWriter, r *http.Request) {
	// The site is public, and a chapter that is previewed on another port may embed it.
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("Cache-Control", "no-cache")
	http.FileServerFS(site).ServeHTTP(w, r)
}
