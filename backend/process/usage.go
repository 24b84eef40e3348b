package process

import (
	"time"

	ps "github.com/shirou/gopsutil/v4/process"
)

// Usage is what a process and its descendants take.
type Usage struct {
	MemoryBytes uint64
	CPU         time.Duration
}

// Measure returns the usage of each process, from one reading of the process table.
func Measure(pids []int) map[int]Usage {
	table := readProcessTable()
	usage := map[int]Usage{}
	for _, root := range pids {
		var sum Usage
		for _, pid := range append(table.descendants(root), root) {
			p := ps.Process{Pid: int32(pid)}
			if memory, err := p.MemoryInfo(); err == nil {
				sum.MemoryBytes += memory.RSS
			}
			if times, err := p.Times(); err == nil {
				sum.CPU += time.Duration((times.User + times.System) * float64(time.Second))
			}
		}
		usage[root] = sum
	}
	return usage
}

// processTable holds the children of each process.
type processTable map[int][]int

func readProcessTable() processTable {
	table := processTable{}
	pids, _ := ps.Pids() // without a table, only the process itself is counted
	for _, pid := range pids {
		if parent, err := (&ps.Process{Pid: pid}).Ppid(); err == nil {
			table[int(parent)] = append(table[int(parent)], int(pid))
		}
	}
	return table
}

// descendants returns a process's descendants. It removes each process that it visits
// from the table, because reused ids can make the table circular.
func (t processTable) descendants(pid int) []int {
	var found []int
	children := t[pid]
	delete(t, pid)
	for _, child := range children {
		found = append(found, child)
		found = append(found, t.descendants(child)...)
	}
	return found
}
