-- Drizzle cannot describe triggers. Each keeps a rule in the same transaction as the write that it follows.
CREATE TRIGGER case_added AFTER INSERT ON cases BEGIN
  INSERT INTO sources (name) VALUES (new.source) ON CONFLICT DO NOTHING;
  INSERT INTO standings (case_id, state, origin, licence, split, accepted, reason, agreeing, changed_at)
    VALUES (new.id, new.state, new.origin, new.licence, new.split, new.accepted, new.reason, new.agreeing, new.changed_at);
  INSERT INTO state_changes (day, state, change) VALUES (date(new.changed_at / 1000, 'unixepoch'), new.state, 1)
    ON CONFLICT DO UPDATE SET change = change + 1;
END;
--> statement-breakpoint
CREATE TRIGGER standing_changed AFTER UPDATE OF state, origin, licence, split, accepted, reason, agreeing ON cases
WHEN (new.state, new.origin, new.licence, new.split, new.accepted, new.reason, new.agreeing)
  IS NOT (old.state, old.origin, old.licence, old.split, old.accepted, old.reason, old.agreeing)
BEGIN
  INSERT INTO sources (name) VALUES (new.source) ON CONFLICT DO NOTHING;
  INSERT INTO standings (case_id, state, origin, licence, split, accepted, reason, agreeing, changed_at)
    VALUES (new.id, new.state, new.origin, new.licence, new.split, new.accepted, new.reason, new.agreeing, new.changed_at);
  INSERT INTO state_changes (day, state, change)
    VALUES (date(new.changed_at / 1000, 'unixepoch'), old.state, -1), (date(new.changed_at / 1000, 'unixepoch'), new.state, 1)
    ON CONFLICT DO UPDATE SET change = change + excluded.change;
END;
--> statement-breakpoint
CREATE TRIGGER review_added AFTER INSERT ON reviews BEGIN
  DELETE FROM leases WHERE case_id = new.case_id AND reviewer = new.reviewer;
  UPDATE reviewers SET reviews = reviews + (new.verdict <> 'skip'), until_gold = max(0, until_gold - 1)
    WHERE id = new.reviewer;
  UPDATE cases SET revision = revision + 1, stale_since = new.at WHERE id = new.case_id AND new.verdict <> 'skip';
END;
--> statement-breakpoint
CREATE TRIGGER review_retracted AFTER INSERT ON retractions BEGIN
  UPDATE reviewers SET reviews = reviews - 1
    WHERE id = (SELECT reviewer FROM reviews WHERE id = new.review_id AND verdict <> 'skip');
  UPDATE cases SET revision = revision + 1, stale_since = new.at
    WHERE id = (SELECT case_id FROM reviews WHERE id = new.review_id);
END;
--> statement-breakpoint
CREATE TRIGGER reviewer_reassessed AFTER UPDATE OF counts ON reviewers WHEN new.counts <> old.counts BEGIN
  UPDATE cases SET revision = revision + 1, stale_since = unixepoch() * 1000
    WHERE id IN (SELECT case_id FROM reviews WHERE reviewer = new.id);
END;
--> statement-breakpoint
CREATE TRIGGER reviews_unchanged BEFORE UPDATE ON reviews BEGIN SELECT RAISE(ABORT, 'History is append-only.'); END;
--> statement-breakpoint
CREATE TRIGGER reviews_kept BEFORE DELETE ON reviews BEGIN SELECT RAISE(ABORT, 'History is append-only.'); END;
--> statement-breakpoint
CREATE TRIGGER retractions_unchanged BEFORE UPDATE ON retractions BEGIN SELECT RAISE(ABORT, 'History is append-only.'); END;
--> statement-breakpoint
CREATE TRIGGER retractions_kept BEFORE DELETE ON retractions BEGIN SELECT RAISE(ABORT, 'History is append-only.'); END;
--> statement-breakpoint
CREATE TRIGGER standings_unchanged BEFORE UPDATE ON standings BEGIN SELECT RAISE(ABORT, 'History is append-only.'); END;
--> statement-breakpoint
CREATE TRIGGER standings_kept BEFORE DELETE ON standings BEGIN SELECT RAISE(ABORT, 'History is append-only.'); END;
