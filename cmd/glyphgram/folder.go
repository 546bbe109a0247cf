package main

import (
	"context"
	"errors"
	"syscall"

	"github.com/glyphgram/glyphgram"
)

// writeFolder runs a job that writes into a folder, and that can be resumed.
func (b *batch) writeFolder(ctx context.Context, inputs []string, dir string, write func(glyphgram.Items) error) error {
	if isStdout(dir) {
		return usageErrorf("-o needs the name of a folder")
	}
	if err := b.checkOutputs(inputs, dir); err != nil {
		return err
	}
	err := write(b.read(ctx, inputs, dir))
	b.delivers = true
	if errors.Is(err, syscall.ENOSPC) {
		b.notice(err.Error())
		err = errors.New("the disk is full; make room, and run the command again to resume")
	}
	return b.finish(err)
}
