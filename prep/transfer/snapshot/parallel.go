package snapshot

import "cmp"

// inParallel passes the rows that produce emits to consume, in order, on another core. Without
// it neither an export nor a sync meets its target: a million attempts in under 3 s, and a day's work in under 0.5 s.
func inParallel(produce func(emit func(row any) error) error, consume func(row any) error) error {
	const batchSize = 64
	batches, failure := make(chan []any, 2), make(chan error, 1)
	go func() {
		defer close(failure)
		for batch := range batches {
			for _, row := range batch {
				if err := consume(row); err != nil {
					failure <- err
					return
				}
			}
		}
	}()

	var batch []any
	send := func() error {
		select {
		case batches <- batch:
			batch = make([]any, 0, batchSize)
			return nil
		case err := <-failure:
			return err
		}
	}
	err := produce(func(row any) error {
		batch = append(batch, row)
		if len(batch) < batchSize {
			return nil
		}
		return send()
	})
	if err == nil {
		err = send()
	}
	close(batches)
	return cmp.Or(err, <-failure)
}
