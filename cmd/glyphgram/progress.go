package main

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

// patience is how long a command runs before its progress is worth showing.
const patience = 300 * time.Millisecond

// progress shows on standard error the items read, and then the share learned.
// It shows nothing unless watch was called.
type progress struct {
	mutex    sync.Mutex
	start    time.Time
	bar      *progressbar.ProgressBar
	learning bool
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func (p *progress) watch(items glyphgram.Items) glyphgram.Items {
	p.start = time.Now()
	return func(yield func(source.Item, error) bool) {
		read := 0
		for item, err := range items {
			read++
			p.show(false, read, -1)
			if !yield(item, err) {
				return
			}
		}
	}
}

func (p *progress) learned(done, total int) { p.show(true, done, total) }

func (p *progress) show(learning bool, done, total int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.start.IsZero() || p.bar == nil && time.Since(p.start) < patience {
		return
	}
	if p.bar == nil || learning != p.learning {
		p.erase()
		options := []progressbar.Option{
			progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionThrottle(100 * time.Millisecond),
			progressbar.OptionSetSpinnerChangeInterval(0), // no goroutine of its own
			progressbar.OptionSetDescription("learning"),
		}
		if !learning {
			options = append(options, progressbar.OptionSetDescription("reading"), progressbar.OptionShowCount())
		}
		p.bar, p.learning = progressbar.NewOptions(total, options...), learning
	}
	_ = p.bar.Set(done) // a failure to draw is no failure of the job
}

// above lets write print a line without tangling with the bar.
func (p *progress) above(write func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.erase()
	write()
}

// stop ends the display for good.
func (p *progress) stop() {
	p.above(func() { p.start, p.bar = time.Time{}, nil })
}

func (p *progress) erase() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
