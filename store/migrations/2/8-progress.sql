-- The subtopics that keep failing, so that a report reads them in order and stops early.
CREATE INDEX failing_by_owner ON subtopic_state (owner_id, fails DESC) WHERE fails >= 3;
