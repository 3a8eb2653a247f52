-- The subtopics that keep failing, so that a report reads them in order and stops early.
CREATE INDEX failing_by_owner ON subtopic_state (owner_id, fails DESC) WHERE fails >= 3;

-- The stories that have no answer yet, so that a report need not read every subtopic to find them.
CREATE INDEX untold_stories ON subtopics (topic_id) WHERE type = 'story' AND my_answer = '';
