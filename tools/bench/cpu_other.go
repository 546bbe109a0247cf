//go:build !unix

package main

import "time"

var started = time.Now()

// cpuTime goes by the clock, which on one idle thread comes to the same.
func cpuTime() time.Duration { return time.Since(started) }
