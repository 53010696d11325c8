//go:build !linux

package testenv

import (
	"os"
	"os/exec"
	"runtime"
)

// dieWithParent does nothing: only Linux can end a child when its parent dies.
func dieWithParent(*exec.Cmd) {}

func openConsole() (*os.File, error) {
	if runtime.GOOS == "windows" {
		return os.OpenFile("CONOUT$", os.O_WRONLY, 0)
	}
	return os.OpenFile("/dev/tty", os.O_WRONLY, 0)
}
