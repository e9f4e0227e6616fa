package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/gofrs/flock"
)

// lockFile waits until no other command is changing a file. The system drops the lock if the process is killed.
func (h *host) lockFile(path string) (unlock func(), err error) {
	for {
		lock := flock.New(path, flock.SetFlag(os.O_RDWR))
		free, err := lock.TryLock()
		if err == nil && !free {
			h.showWaiting("Waiting for another command that is changing the file")
			err = lock.Lock()
		}
		if err != nil {
			return nil, fmt.Errorf("%s could not be locked for writing: %w", path, err)
		}
		unlock = func() { _ = lock.Unlock() } // Exiting releases it too.
		locked, lockedErr := lock.Stat()
		named, namedErr := os.Stat(path)
		err = errors.Join(lockedErr, namedErr)
		// The other command may have put a new file under this name.
		if err == nil && os.SameFile(locked, named) {
			return unlock, nil
		}
		unlock()
		if err != nil {
			return nil, err
		}
	}
}
