package atomicfile

import (
	"io/fs"
	"os"
	"sync"
)

// unfinished holds the names of the hidden files that are being written.
var unfinished struct {
	sync.Mutex
	names map[string]bool
}

func createPartial(name string, mode fs.FileMode) (*os.File, error) {
	unfinished.Lock()
	defer unfinished.Unlock()
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil {
		if unfinished.names == nil {
			unfinished.names = map[string]bool{}
		}
		unfinished.names[name] = true
	}
	return file, err
}

func removePartial(name string) {
	unfinished.Lock()
	defer unfinished.Unlock()
	_ = os.Remove(name) // it is gone if all went well
	delete(unfinished.names, name)
}

// Exit ends the program without waiting for the writes under way, and leaves nothing of them.
func Exit(status int) {
	unfinished.Lock()
	for name := range unfinished.names {
		_ = os.Remove(name) // there is no one left to tell
	}
	os.Exit(status)
}
