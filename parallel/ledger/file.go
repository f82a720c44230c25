package ledger

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/qtally/qtally/parallel/clock"
)

const syncInterval = 3 * time.Second

// A journal is a locked file that only grows. Each append goes straight to the
// system, so a killed process loses nothing; syncing guards against a lost
// machine, and happens aside so that no thread waits for the disk.
type journal struct {
	*os.File
	release     func() error // unlocks and closes the file
	stopSyncing func()

	dirty   atomic.Bool
	failure atomic.Pointer[error] // the first; after it, nothing is appended
}

// An NFSv3 server keeps a lock until its holder's machine is back, which may be
// never. A copy is another file, so it has no lock.
var errInUse = errors.New("another process is using this ledger; stop it, or give each its own file. " +
	"If that process's machine has crashed, an NFS server may keep its lock: then copy the ledger, and move the copy over it")

func openJournal(path string, flag int) (*journal, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("not a ledger: want a regular file")
	}
	file, err := os.OpenFile(path, flag, 0o666)
	if err != nil {
		return nil, err
	}
	release, err := tryLock(file)
	if err != nil {
		file.Close()
		if err != errInUse {
			err = fmt.Errorf("cannot lock the ledger: %v", err)
		}
		return nil, err
	}
	j := &journal{File: file, release: release}
	j.stopSyncing = clock.Every(syncInterval, j.sync)
	return j, nil
}

// resumeAt drops a torn end, so that appends follow the first size bytes.
func (j *journal) resumeAt(size int64) error {
	if _, err := j.Seek(size, io.SeekStart); err != nil {
		return err
	}
	if size == 0 {
		syncFolder(filepath.Dir(j.Name()))
	}
	return j.Truncate(size)
}

// syncFolder makes a new name last. Not every system can, which is no reason to stop.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		folder.Sync()
		folder.Close()
	}
}

func (j *journal) append(text []byte) error {
	if j.err() == nil {
		_, err := j.Write(text)
		j.dirty.Store(true)
		j.fail(err)
	}
	return j.err()
}

func (j *journal) sync() {
	if j.dirty.Swap(false) {
		j.fail(j.Sync())
	}
}

func (j *journal) fail(err error) {
	if err != nil {
		j.failure.CompareAndSwap(nil, &err)
	}
}

func (j *journal) err() error {
	if failure := j.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

func (j *journal) close() error {
	j.stopSyncing()
	j.sync()
	return cmp.Or(j.err(), j.release())
}
