package dev.harrier.harness.container;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.HostConfig;

/** A container that is not created yet. Its two parts can still be added to. */
record ContainerRequest(
    DockerClient docker, String name, CreateContainerCmd create, HostConfig host) {}
