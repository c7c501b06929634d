//! The pure rules of creatures: stats, names, looks, battles, days and pet care.
