package ink

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

const childVariable = "GLYPHGRAM_MAXPROCS_CHILD"

// TestMain plays the importing program, since running tests sets GOMAXPROCS too.
func TestMain(m *testing.M) {
	switch os.Getenv(childVariable) {
	case "":
		m.Run()
	case "lose CPUs":
		confineToOneCPU()
		fallthrough
	default:
		fmt.Print(runtime.GOMAXPROCS(0))
	}
}

func TestImportLeavesGOMAXPROCSAlone(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ task, setting, want string }{
		{"report", "1", "1"},
		{"report", "37", "37"},
		{"lose CPUs", "", "1"}, // only the runtime's own default follows a change of limits
	} {
		child := exec.CommandContext(t.Context(), os.Args[0])
		child.Env = append(os.Environ(), childVariable+"="+test.task, "GOMAXPROCS="+test.setting, "GORACE=atexit_sleep_ms=0")
		if output, err := child.Output(); err != nil || string(output) != test.want {
			t.Errorf("%s with GOMAXPROCS=%q: got %q (%v), want %s", test.task, test.setting, output, err, test.want)
		}
	}
}

// confineToOneCPU also gives the runtime, which looks once a second, time to notice.
func confineToOneCPU() {
	var allowed, one unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		log.Fatal(err)
	}
	for cpu := 0; one.Count() == 0; cpu++ {
		if allowed.IsSet(cpu) {
			one.Set(cpu)
		}
	}
	for wait := 0; wait < 1000 && runtime.GOMAXPROCS(0) > 1; wait++ {
		threads, err := os.ReadDir("/proc/self/task")
		if err != nil {
			log.Fatal(err)
		}
		for _, thread := range threads {
			id, _ := strconv.Atoi(thread.Name())
			_ = unix.SchedSetaffinity(id, &one) // the thread may have ended
		}
		time.Sleep(20 * time.Millisecond)
	}
}
