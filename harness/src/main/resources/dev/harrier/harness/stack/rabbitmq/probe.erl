%% Evaluated inside each broker node that Harrier starts, once the node has booted. It answers a
%% fixed set of questions from the queues' and connections' own state, since rabbitmqctl and the
%% management API report counts that are seconds old.
%%
%% Each connection carries one exchange of length-prefixed JSON:
%% [Token, Verb, Argument...] is answered by {"ok": Value} or {"error": Text}.

Token = list_to_binary(os:getenv("HARRIER_PROBE_TOKEN")).

%% A release of RabbitMQ may lack any of its present functions. Loading this file, and the answers
%% that starting a node waits for (version and members), must work all the same.
Watermark = (catch vm_memory_monitor:get_vm_memory_high_watermark()).
Version = element(2, application:get_key(rabbit, vsn)).
Json = case code:ensure_loaded(rabbit_json) of {module, _} -> rabbit_json; _ -> json end.
IsRunning = fun(Node) ->
    try rabbit:is_running(Node)
    catch error:undef -> lists:keymember(rabbit, 1, erpc:call(Node, application, which_applications, []))
    end
end.

%% From 4.3, a quorum queue can hold returned messages back.
HasDelays = [element(1, string:to_integer(Part)) || Part <- string:split(Version, ".", all)] >= [4, 3].

%% A quorum queue's nodes: a list up to RabbitMQ 4.2, and the keys of a map from 4.3.
Members = fun(Q) ->
    case maps:get(nodes, amqqueue:get_type_state(Q), []) of
        Nodes when is_map(Nodes) -> maps:keys(Nodes);
        Nodes -> Nodes
    end
end.

%% Asks the leader, which first proves that it still has a majority. Any replica redirects to it.
AskQuorum = fun(Q, Question) ->
    {Name, Last} = amqqueue:get_pid(Q),
    %% Asking a node that is gone can cost the whole timeout, where its name no longer resolves.
    Replicas = [Member || Member <- [Last | Members(Q) -- [Last]],
                          lists:member(Member, [node() | nodes()])],
    Query = {rabbit_fifo, Question, []},
    %% After restarts, the leader of an idle queue may never get its proof. A command that changes
    %% nothing gives the same one, by being committed.
    AfterCommand = fun(Server) ->
        {ok, _, Leader} = ra:process_command(Server, rabbit_fifo:make_garbage_collection(), 500),
        {ok, {_, Answer}, Leader} = ra:leader_query(Leader, Query, 500),
        {ok, Answer, Leader}
    end,
    Ask = fun(Server) ->
        case ra:consistent_query(Server, Query, 1000) of
            {timeout, _} -> AfterCommand(Server);
            Result -> Result
        end
    end,
    Try = fun
        Try([], Failure) ->
            error({no_leader, amqqueue:get_name(Q), Failure});
        Try([Node | Others], _) ->
            case catch Ask({Name, Node}) of
                {ok, Answer, {_, Leader}} -> {Answer, Leader};
                Failure -> Try(Others, Failure)
            end
    end,
    Try(Replicas, none)
end.

Counts = fun
    (rabbit_quorum_queue, Q) ->
        {#{num_ready_messages := Ready, num_checked_out := Held} = All, _} = AskQuorum(Q, overview),
        {Consumers, _} = AskQuorum(Q, query_consumers),
        %% A count that a release has renamed is an error, and must not pass for zero.
        Dead = maps:get(num_discarded, All) + maps:get(num_discard_checked_out, All),
        Delayed = case HasDelays of true -> maps:get(num_delayed_messages, All); false -> 0 end,
        {quorum, Ready, Held, Delayed, Dead, maps:size(Consumers)};
    (Type, Q) ->
        Info = rabbit_amqqueue:info(Q, [messages_ready, messages_unacknowledged, consumers]),
        %% A queue that is down reports no numbers, and must not pass for empty.
        [Ready, Held] = [proplists:get_value(K, Info) || K <- [messages_ready, messages_unacknowledged]],
        is_integer(Ready) andalso is_integer(Held) orelse error({down, amqqueue:get_name(Q)}),
        Consumers = case proplists:get_value(consumers, Info) of N when is_integer(N) -> N; _ -> 0 end,
        {case Type of rabbit_stream_queue -> stream; _ -> classic end, Ready, Held, 0, 0, Consumers}
end.

%% By their names in a policy. An argument wins over a policy.
Settings = fun(Q) ->
    Policy = case rabbit_policy:effective_definition(Q) of List when is_list(List) -> List; Map when is_map(Map) -> maps:to_list(Map); _ -> [] end,
    Arguments = [{Key, Value} || {<<"x-", Key/binary>>, _, Value} <- amqqueue:get_arguments(Q)],
    maps:from_list([{Key, Value} || {Key, Value} <- Policy ++ Arguments,
                                    is_binary(Value) orelse is_integer(Value) orelse is_boolean(Value)])
end.

%% A list of one description, or of none for a queue that was deleted while it was asked.
Describe = fun(Q) ->
    Name = amqqueue:get_name(Q),
    Temporary = amqqueue:is_auto_delete(Q) orelse is_pid(amqqueue:get_exclusive_owner(Q)),
    try Counts(amqqueue:get_type(Q), Q) of
        {Type, Ready, Held, Delayed, Dead, Consumers} ->
            [#{name => element(4, Name), type => Type, temporary => Temporary, settings => Settings(Q),
               ready => Ready, unacknowledged => Held, delayed => Delayed, pendingDeadLetters => Dead,
               consumers => Consumers}]
    catch Class:Failure:Trace ->
        %% A durable queue is not found either while its node is down, and must not pass for gone.
        case Temporary orelse not amqqueue:is_durable(Q) of
            true -> [];
            false -> erlang:raise(Class, Failure, Trace)
        end
    end
end.

%% This node's connections to a vhost. One that has been told to close holds no messages.
Connections = fun(VHost) ->
    Keys = [name, vhost, state, client_properties],
    [{Pid, maps:from_list(Info)}
     || Pid <- rabbit_networking:local_connections(),
        Info <- [catch rabbit_reader:info(Pid, Keys)],
        is_list(Info),
        proplists:get_value(vhost, Info) =:= VHost,
        proplists:get_value(state, Info) =/= closed]
end.

Answer = fun
    ([<<"version">>]) ->
        list_to_binary(Version);
    ([<<"members">>]) ->
        length([N || N <- [node() | nodes()], IsRunning(N)]);
    ([<<"queues">>, VHost]) ->
        %% A durable queue drops out of the plain list while its node is down, at any moment.
        Seen = lists:append([rabbit_amqqueue:List(VHost) || List <- [list_down, list, list_down]]),
        ByName = maps:from_list([{amqqueue:get_name(Q), Q} || Q <- Seen]),
        lists:flatmap(Describe, maps:values(ByName));
    ([<<"leader">>, VHost, Name]) ->
        {ok, Q} = rabbit_amqqueue:lookup(rabbit_misc:r(VHost, queue, Name)),
        case amqqueue:get_type(Q) of
            rabbit_quorum_queue -> element(2, AskQuorum(Q, query_consumer_count));
            _ -> node(amqqueue:get_pid(Q))
        end;
    ([<<"connections">>, VHost]) ->
        [#{name => Name,
           clientName => case rabbit_misc:table_lookup(Properties, <<"connection_name">>) of
               {longstr, Given} -> Given;
               _ -> <<>>
           end}
         || {_, #{name := Name, client_properties := Properties}} <- Connections(VHost)];
    ([<<"close">>, VHost, Name]) ->
        [begin
             {_, Ref} = spawn_monitor(fun() -> catch rabbit_networking:close_connection(Pid, "closed by Harrier") end),
             %% The farewell cannot be written to a socket whose buffers are full.
             receive {'DOWN', Ref, _, _, _} -> true after 1000 -> exit(Pid, kill) end
         end
         || {Pid, #{name := Found}} <- Connections(VHost), Found =:= Name];
    ([<<"partition">> | Question]) ->
        Partition(Question);
    ([<<"sync">>]) ->
        length([dets:sync(Table) || Table <- dets:all()]);
    ([<<"alarms">>]) ->
        lists:usort([Source || {{resource_limit, Source, _}, _} <- rabbit_alarm:get_alarms()]);
    ([<<"memory-alarm">>, <<"true">>]) ->
        vm_memory_monitor:set_vm_memory_high_watermark({absolute, 1});
    ([<<"memory-alarm">>, <<"false">>]) ->
        vm_memory_monitor:set_vm_memory_high_watermark(Watermark)
end.

Serve = fun(Socket) ->
    {ok, Request} = gen_tcp:recv(Socket, 0, 5000),
    [Given | Question] = Json:decode(Request),
    true = crypto:hash(sha256, Given) =:= crypto:hash(sha256, Token),
    Reply = try
        Json:encode(#{ok => Answer(Question)})
    catch _:Failure:Trace ->
        %% A release of RabbitMQ may lack a function; the message then names it.
        Reason = case Failure of undef -> {undef, hd(Trace)}; _ -> Failure end,
        Json:encode(#{error => unicode:characters_to_binary(io_lib:format("~0tP", [Reason, 20]))})
    end,
    inet:setopts(Socket, [{packet_size, 0}]),
    gen_tcp:send(Socket, Reply)
end.

spawn(fun() ->
    {ok, Address} = inet:parse_address(os:getenv("HARRIER_PROBE_ADDRESS")),
    {ok, Listener} = gen_tcp:listen(
        list_to_integer(os:getenv("HARRIER_PROBE_PORT")),
        [binary, {ip, Address}, {packet, 4}, {packet_size, 4096}, {active, false},
         {reuseaddr, true}, {nodelay, true}, {backlog, 128}]),
    Accept = fun Accept() ->
        case gen_tcp:accept(Listener) of
            {ok, Socket} -> spawn(fun() -> catch Serve(Socket), gen_tcp:close(Socket) end);
            {error, _} -> timer:sleep(100)
        end,
        Accept()
    end,
    Accept()
end).
