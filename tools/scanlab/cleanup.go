package main

import (
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
)

// temporaryFolder makes a folder in parent that cleanUp removes.
func (h *host) temporaryFolder(parent string) (string, error) {
	h.diskLock.Lock()
	defer h.diskLock.Unlock()
	folder, err := os.MkdirTemp(parent, ".scanlab-*")
	if err == nil {
		h.temporary = append(h.temporary, folder)
	}
	return folder, err
}

// createFile makes a new file below a temporary folder. It holds the lock, so that it never follows the last clean-up.
func (h *host) createFile(path string) (*os.File, error) {
	h.diskLock.Lock()
	defer h.diskLock.Unlock()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
}

func (h *host) cleanUp() {
	h.diskLock.Lock()
	defer h.diskLock.Unlock()
	h.removeTemporary()
}

func (h *host) removeTemporary() {
	h.files.closeAll()
	for _, folder := range h.temporary {
		if err := os.RemoveAll(folder); err != nil {
			printError(h.errs, err)
		}
	}
	h.temporary = nil
}

// cleanUpOnSignal makes a signal that ends the process remove its temporary files first.
func (h *host) cleanUpOnSignal() {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		// Under nohup, a hang-up must stay ignored.
		if s != syscall.SIGHUP || !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	go func() {
		const shellExitBase = 128
		number, _ := (<-signals).(syscall.Signal)
		h.diskLock.Lock() // It is never released, so the command writes nothing more.
		h.removeTemporary()
		os.Exit(shellExitBase + int(number))
	}()
}
