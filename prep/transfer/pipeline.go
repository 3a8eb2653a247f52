package transfer

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"
)

// pipeline passes what produce emits to consume, in order, on another core. The
// two must share nothing. An error of consume wins, as it is about an earlier row.
func pipeline[T any](produce func(emit func(T) error) error, consume func(*T) error) error {
	const batchSize = 64
	batches := make(chan []T, 2)
	consumer, failed := errgroup.WithContext(context.Background())
	consumer.Go(func() error {
		for batch := range batches {
			for i := range batch {
				if err := consume(&batch[i]); err != nil {
					return err
				}
			}
		}
		return nil
	})

	var batch []T
	send := func() error {
		select {
		case batches <- batch:
			batch = make([]T, 0, batchSize)
			return nil
		case <-failed.Done():
			return errEnough
		}
	}
	err := produce(func(row T) error {
		if batch = append(batch, row); len(batch) < batchSize {
			return nil
		}
		return send()
	})
	err = cmp.Or(err, send())
	close(batches)
	return cmp.Or(consumer.Wait(), err)
}
