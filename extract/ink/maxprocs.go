package ink

import (
	"os"
	"runtime"
	"strconv"
)

// Importing bild fixes GOMAXPROCS at the number of CPUs, whatever the
// environment or a container's limit asks for. This runs after that, and gives
// the program back the setting that it started with.
func init() {
	if runtime.GOMAXPROCS(0) != runtime.NumCPU() {
		return // another package has made its own choice since
	}
	if n, err := strconv.ParseInt(os.Getenv("GOMAXPROCS"), 10, 32); err == nil && n > 0 {
		runtime.GOMAXPROCS(int(n))
	} else {
		runtime.SetDefaultGOMAXPROCS()
	}
}
