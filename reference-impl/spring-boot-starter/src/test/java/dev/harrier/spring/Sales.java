package dev.harrier.spring;

import org.springframework.data.repository.CrudRepository;

interface Sales extends CrudRepository<Sale, String> {}
