package order

// A queue yields vertices by their keys, the least first. Unlike container/heap it
// boxes nothing, which matters to problems that are counted in a millisecond.
type queue struct {
	heap  []int32
	keys  []int64
	where []int32 // 1 + each vertex's position in the heap; 0 if it is not there
}

func newQueue(vertices int) *queue {
	return &queue{keys: make([]int64, vertices), where: make([]int32, vertices)}
}

// set adds a vertex, or changes its key.
func (q *queue) set(v int32, key int64) {
	if q.where[v] == 0 {
		q.heap = append(q.heap, v)
		q.where[v] = int32(len(q.heap))
	}
	q.keys[v] = key
	q.settle(v, int(q.where[v]-1))
}

func (q *queue) pop() int32 {
	first, last := q.heap[0], q.heap[len(q.heap)-1]
	q.heap = q.heap[:len(q.heap)-1]
	if len(q.heap) > 0 {
		q.settle(last, 0)
	}
	q.where[first] = 0
	return first
}

// settle puts v where it belongs, starting from position i.
func (q *queue) settle(v int32, i int) {
	put := func(v int32, i int) { q.heap[i], q.where[v] = v, int32(i+1) }
	for ; i > 0 && q.keys[v] < q.keys[q.heap[(i-1)/2]]; i = (i - 1) / 2 {
		put(q.heap[(i-1)/2], i)
	}
	for child := 2*i + 1; child < len(q.heap); i, child = child, 2*child+1 {
		if child+1 < len(q.heap) && q.keys[q.heap[child+1]] < q.keys[q.heap[child]] {
			child++
		}
		if q.keys[v] <= q.keys[q.heap[child]] {
			break
		}
		put(q.heap[child], i)
	}
	put(v, i)
}
