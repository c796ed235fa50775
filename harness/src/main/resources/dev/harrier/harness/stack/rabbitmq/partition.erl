%% The probe's answers for partitions. It is evaluated before probe.erl, which passes on each
%% question that starts with "partition".
%%
%% A node is cut off from a peer by no longer reading their distribution socket. What the peer sends
%% then waits in TCP's buffers, as it would on a network that drops packets, and arrives late if the
%% partition heals before net_ticktime ends the connection. A wrong cookie keeps a new one from
%% being made. Nothing here runs, or stands between the nodes, until a partition is asked for.

Partition = begin
    NodesOf = fun(Names) -> [binary_to_atom(Name, utf8) || Name <- Names] end,
    SocketsTo = fun(Peer) -> [Socket || {Node, Socket} <- erlang:system_info(dist_ctrl), Node =:= Peer] end,

    Block = fun(Peer) ->
        true = erlang:set_cookie(Peer, list_to_atom("partitioned-" ++ atom_to_list(node()))),
        [inet:setopts(Socket, [{active, false}]) || Socket <- SocketsTo(Peer)]
    end,

    %% A socket that the peer closed while it was not read may not report that by itself.
    Unblock = fun(Peer) ->
        [case {inet:setopts(Socket, [{active, true}]), inet:peername(Socket)} of
             {ok, {ok, _}} -> true;
             _ -> erlang:disconnect_node(Peer)
         end
         || Socket <- SocketsTo(Peer)],
        true = erlang:set_cookie(Peer, erlang:get_cookie())
    end,

    %% Asks another member to lead the queue, and says whether this node still counts as its leader.
    %% The queue's record follows an election a moment later, and new channels go by the record.
    HandOver = fun(Q) ->
        {Name, Recorded} = amqqueue:get_pid(Q),
        case ra:members({Name, Recorded}, 1000) of
            {ok, [_], _} ->
                false;
            {ok, All, {_, Node} = Leader} when Node =:= node() ->
                Others = All -- [Leader],
                catch ra:transfer_leadership(Leader, lists:nth(rand:uniform(length(Others)), Others)),
                true;
            {ok, _, _} ->
                Recorded =:= node();
            _ ->
                true
        end
    end,

    fun
        ([<<"block">> | Peers]) ->
            lists:foreach(Block, NodesOf(Peers));
        ([<<"unblock">> | Peers]) ->
            lists:foreach(Unblock, NodesOf(Peers));
        %% A greeting needs no reply, so it shows each direction by itself. It connects if it must.
        ([<<"greet">>, Round | Peers]) ->
            Note = [{harrier_greeting, node()}, binary_to_integer(Round)],
            lists:foreach(fun(Peer) -> spawn(rpc, cast, [Peer, persistent_term, put, Note]) end, NodesOf(Peers));
        ([<<"greeted-by">>, Round | Peers]) ->
            [Peer || Peer <- NodesOf(Peers),
                     persistent_term:get({harrier_greeting, Peer}, none) =:= binary_to_integer(Round)];
        %% Mnesia does not rejoin a node that it has seen go down, until one of the two restarts.
        ([<<"split-from">>]) ->
            case catch mnesia:system_info(is_running) of
                yes -> mnesia:system_info(db_nodes) -- mnesia:system_info(running_db_nodes);
                _ -> []
            end;
        ([<<"restarts-itself">>]) ->
            application:get_env(rabbit, cluster_partition_handling, ignore) =/= ignore;
        ([<<"consumers">>, VHost]) ->
            lists:sum([Count || Pid <- rabbit_channel:list_local(),
                                [{vhost, Its}, {consumer_count, Count}]
                                    <- [catch rabbit_channel:info(Pid, [vhost, consumer_count])],
                                Its =:= VHost]);
        ([<<"hand-over">>, VHost]) ->
            length([Q || Q <- rabbit_amqqueue:list(VHost),
                         amqqueue:get_type(Q) =:= rabbit_quorum_queue,
                         HandOver(Q)])
    end
end.

