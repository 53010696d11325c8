//go:build unix

package testenv

import (
	"os"
	"os/exec"
	"syscall"
	"testing"
)

const nobody = 65534

// unprivileged makes cmd run as a user other than root, who is given dir.
func unprivileged(t testing.TB, cmd *exec.Cmd, dir string) *exec.Cmd {
	t.Helper()
	cmd.Dir = dir
	if os.Geteuid() == 0 {
		must(t, os.Chown(dir, nobody, nobody))
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return cmd
}
