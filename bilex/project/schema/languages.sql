CREATE TABLE languages (source TEXT NOT NULL, target TEXT NOT NULL, pivot TEXT NOT NULL);
