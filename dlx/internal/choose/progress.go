package choose

import (
	"time"

	"github.com/qtally/qtally/parallel"
)

// noteProgress records how far a runner has come. It may be called at any rate.
func (r *runner) noteProgress(p parallel.Progress) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.progress = p
}

const reportInterval = 200 * time.Millisecond

// reportProgress passes on the progress of the favorite, unless that is still preparing.
func (r *race) reportProgress() {
	p := r.shownProgress()
	if p.Units > 0 {
		r.opts.Progress(p)
	}
}

// shownProgress returns that progress, with a share that never falls and stays below 1.
func (r *race) shownProgress() parallel.Progress {
	const almostDone = 0.999
	r.mutex.Lock()
	defer r.mutex.Unlock()
	favorite := r.favorite()
	p := favorite.progress
	favorite.shown = max(favorite.shown, min(p.Done, almostDone))
	p.Done = favorite.shown
	p.Elapsed = time.Since(r.start)
	return p
}

// reportEnd gives the last progress report of a count.
func (o Options) reportEnd() {
	if o.Progress != nil {
		o.Progress(parallel.Progress{Done: 1, UnitsDone: 1, Units: 1})
	}
}
