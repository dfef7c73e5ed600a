-- Work that was under way at several crashes in a row waits until an operator resumes it.
ALTER TABLE inventory_load ADD COLUMN set_aside BOOLEAN DEFAULT FALSE NOT NULL;
ALTER TABLE staging_transaction ADD COLUMN set_aside BOOLEAN DEFAULT FALSE NOT NULL;
