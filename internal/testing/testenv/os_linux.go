package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

func dieWithParent(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
}

// openConsole opens the go command's standard error, or else the terminal. A plain file will not do: the go command
// keeps its own offset, and would write over the notice.
func openConsole() (*os.File, error) {
	parent := fmt.Sprintf("/proc/%d/", os.Getppid())
	if name, err := os.ReadFile(parent + "comm"); err == nil && string(name) == "go\n" {
		if info, err := os.Stat(parent + "fd/2"); err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeCharDevice) != 0 {
			return os.OpenFile(parent+"fd/2", os.O_WRONLY|syscall.O_NONBLOCK, 0)
		}
	}
	return os.OpenFile("/dev/tty", os.O_WRONLY, 0)
}
