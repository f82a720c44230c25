package record

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/qtally/qtally/bitboard/kernel"
)

// A Machine is where a report was made. Nothing in it names a host or a user.
type Machine struct {
	CPU        kernel.CPU `json:"cpu"`
	Kernels    []string   `json:"kernels"` // fastest first
	Cores      int        `json:"cores"`   // that the process may run on
	Quota      float64    `json:"quota"`   // in cores; 0 for none
	GOMAXPROCS int        `json:"gomaxprocs"`
	OS         string     `json:"os"`
	OSRelease  string     `json:"os_release,omitempty"`
}

// Host describes this machine.
func Host() Machine {
	root := os.DirFS("/")
	m := Machine{
		CPU: kernel.Host(), Cores: runtime.NumCPU(), Quota: cpuQuota(root), GOMAXPROCS: runtime.GOMAXPROCS(0),
		OS: runtime.GOOS, OSRelease: readText(root, "proc/sys/kernel/osrelease"),
	}
	for _, level := range kernel.Supported() {
		m.Kernels = append(m.Kernels, level.String())
	}
	return m
}

// Processor returns the best name there is for the CPU.
func (m Machine) Processor() string { return cmp.Or(m.CPU.Brand, m.CPU.Vendor, m.CPU.Arch) }

// cpuQuota returns the tightest quota of the process's Linux control groups
// and their ancestors, or 0.
func cpuQuota(root fs.FS) float64 {
	tightest := 0.0
	for line := range strings.Lines(readText(root, "proc/self/cgroup")) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3) // number, controllers, group
		if len(fields) < 3 {
			continue
		}
		for group := path.Join("/", fields[2]); ; group = path.Dir(group) {
			quota := groupQuota(root, path.Join("sys/fs/cgroup", fields[1], group))
			if quota > 0 && (tightest == 0 || quota < tightest) {
				tightest = quota
			}
			if group == "/" {
				break
			}
		}
	}
	return tightest
}

func groupQuota(root fs.FS, dir string) float64 {
	version2 := readText(root, dir+"/cpu.max")
	version1 := readText(root, dir+"/cpu.cfs_quota_us") + " " + readText(root, dir+"/cpu.cfs_period_us")
	var quota, period float64
	if _, err := fmt.Sscan(cmp.Or(version2, version1), &quota, &period); err != nil || period <= 0 {
		return 0
	}
	return quota / period
}

// readText returns "" for a file that this system lacks.
func readText(root fs.FS, name string) string {
	text, _ := fs.ReadFile(root, name)
	return strings.TrimSpace(string(text))
}

// A Build is the program that made a report.
type Build struct {
	Version  string `json:"version"`
	Commit   string `json:"commit"`   // empty if the Go tool recorded none
	Modified bool   `json:"modified"` // whether the tree had uncommitted changes
	Go       string `json:"go"`

	// Settings are those that bear on speed and hold no paths.
	Settings []string `json:"settings,omitempty"`
}

// ThisBuild describes the running program.
func ThisBuild() Build {
	build := Build{Go: runtime.Version()}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return build
	}
	build.Version = info.Main.Version
	for _, setting := range info.Settings {
		switch setting.Key {
		case "vcs.revision":
			build.Commit = setting.Value
		case "vcs.modified":
			build.Modified = setting.Value == "true"
		case "-tags", "-race", "GOAMD64", "GOARM64", "GOEXPERIMENT":
			build.Settings = append(build.Settings, setting.Key+"="+setting.Value)
		}
	}
	return build
}
