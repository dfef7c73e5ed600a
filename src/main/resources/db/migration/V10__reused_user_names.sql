-- What a user's loads, errors and adjustments are stored under, if a removed user had the same name.
-- It is NULL for all other users, who send under their own name.
ALTER TABLE app_user ADD COLUMN sender_name VARCHAR(100);
